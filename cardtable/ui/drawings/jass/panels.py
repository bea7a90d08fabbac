"""What stands around the trick: plates, the contract, the last trick and shown melds."""

from cardtable.engine.telling import YOUR_TURN
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.schieber.rules.state import Sum
from cardtable.games.jass.schieber.telling import table
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.words import contract_name
from cardtable.ui.drawings.jass.faces import Card, draw_contract
from cardtable.ui.drawings.jass.layout import Row
from cardtable.ui.kit.canvas import Box, Point, around
from cardtable.ui.kit.cards import Spot, draw_card
from cardtable.ui.kit.controls import Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import (
    BUTTON,
    CAPTION,
    GOLD,
    HEADING,
    INK,
    NAME,
    PALE_GOLD,
    PAPER,
    SMALL,
    STRONG,
    TITLE,
    Style,
)
from cardtable.ui.kit.widgets import chip, label
from cardtable.ui.portraits import badge


def draw_plate(ui: Frame, box: Box, p: Picture, viewer: Viewer, seat: int) -> None:
    """A seat's name, and what it is doing."""
    theme, on_turn = ui.theme, p.turn == seat
    ui.box(box, theme.panel, 16, GOLD if on_turn else theme.line, 2.5 if on_turn else 1)
    badge(ui, viewer, seat, (box.x + 30, box.centery))
    x, width = box.x + 60, box.w - 70
    doing = table.doing(p, viewer, seat)
    ui.text(viewer.title(seat), (x, box.y + 19), NAME, theme.text, width=width)
    ui.text(doing, (x, box.y + 38), SMALL, PALE_GOLD if on_turn else theme.quiet, width=width)


def draw_your_turn(ui: Frame, box: Box, viewer: Viewer, detail: str) -> None:
    """Takes the place of the viewer's own plate."""
    ui.box(box, GOLD, 16)
    badge(ui, viewer, viewer.me, (box.x + 30, box.centery), fill=PAPER)
    ui.text(viewer.say(YOUR_TURN), (box.x + 60, box.y + 19), NAME, INK, width=box.w - 70)
    ui.text(detail, (box.x + 60, box.y + 38), SMALL, INK, width=box.w - 70)


def draw_claims(ui: Frame, p: Picture, viewer: Viewer, seat: int, at: Point) -> bool:
    """The seat's melds and Stöck, in a row from `at`. Returns whether its melds are asked for."""
    x, asked = at[0], False
    if text := table.meld(p, viewer, seat):
        box = chip(ui, text, at, ui.theme.panel, PALE_GOLD, align="left")
        x = box.right + 6
        if p.melds:
            key = "melds", seat
            asked = ui.control(Control(key, box, lambda: None), 12) or ui.focused(key)
    if p.stoeck == seat:
        chip(ui, viewer.say(table.STOECK), (x, at[1]), ui.theme.panel, PALE_GOLD, align="left")
    return asked


def draw_contract_panel(ui: Frame, box: Box, p: Picture, viewer: Viewer) -> None:
    """The contract, who called it, and the card points so far."""
    theme, x = ui.theme, box.x + 100
    ui.box(box, theme.panel, 14, theme.line)
    label(ui, table.trump_label(p, viewer), (x, box.y + 26), 160)
    if p.contract < 0:
        ui.disc((box.x + 50, box.y + 48), 68, theme.raised)
        ui.text("?", (box.x + 50, box.y + 48), TITLE, theme.quiet, "centre")
        ui.text(table.contract(p, viewer), (x, box.y + 54), HEADING, theme.quiet, width=box.w - 112)
    else:
        draw_contract(ui, p.contract, viewer, (box.x + 50, box.y + 48), 68)
        ui.text(contract_name(viewer, p.contract), (x, box.y + 54), TITLE, PAPER, width=box.w - 112)
        chip(ui, f"×{p.multiplier}", (box.right - 14, box.y + 24), GOLD, align="right")
    ui.text(
        table.who_called(p, viewer), (box.x + 16, box.y + 98), SMALL, theme.quiet, width=box.w - 32
    )
    ui.fill(Box(box.x + 16, box.y + 114, box.w - 32, 1), theme.line)
    y, x = box.y + 135, box.right - 16
    for team, name in reversed(table.teams(viewer).items()):
        x -= ui.text(str(p.points(team, Sum.CARDS, Sum.LAST_TRICK)), (x, y), NAME, PAPER, "right")
        x -= ui.text(name, (x - 6, y), CAPTION, theme.quiet, "right") + 20
    ui.text(
        viewer.say(table.CARD_POINTS), (box.x + 16, y), CAPTION, theme.quiet, width=x - box.x - 10
    )


def draw_contract_chip(ui: Frame, corner: Point, p: Picture, viewer: Viewer) -> None:
    """The contract panel's short form, for a replay."""
    box = Box(corner, (216, 48))
    ui.box(box, ui.theme.panel, 24)
    if p.contract >= 0:
        draw_contract(ui, p.contract, viewer, (box.x + 24, box.centery), 36)
    who = table.who_called(p, viewer).split(" · ")[-1]
    ui.text(table.contract(p, viewer), (box.x + 52, box.y + 15), BUTTON, PAPER, width=152)
    ui.text(who, (box.x + 52, box.y + 33), CAPTION, ui.theme.quiet, width=152)


def draw_last_trick(ui: Frame, box: Box, p: Picture, viewer: Viewer) -> None:
    """Its four cards, with the winning one lifted."""
    theme, taken = ui.theme, p.taken[-1]
    ui.box(box, theme.panel, 14, theme.line)
    label(ui, viewer.say(table.LAST_TRICK), (box.x + 16, box.y + 22), box.w - 72)
    ui.text(f"+{taken.points}", (box.right - 16, box.y + 22), STRONG, PAPER, "right")
    spots = Row((box.centerx, box.y + 90), 58, 47, 999).spots(4)
    for played, spot in zip(p.last_trick, spots, strict=True):
        won = played.seat == taken.seat
        draw_card(ui, Card.of(played.card, viewer), spot._replace(y=spot.y - 6 * won))
        style, colour = (Style(11.5, 700), PALE_GOLD) if won else (Style(11.5), theme.quiet)
        ui.text(viewer.name(played.seat), (spot.x, box.bottom - 17), style, colour, "centre", 46)


def draw_melds(ui: Frame, centre: Point, p: Picture, viewer: Viewer) -> None:
    """A sheet over the trick with the melds that score."""
    shown = [(seat, melds) for seat, melds in enumerate(p.melds) if melds]
    widths = [sum(42 + 24 * len(meld.cards) + 14 for meld in melds) for _seat, melds in shown]
    box = around(centre, max(*widths, 220) + 150, 58 + 112 * len(shown))
    ui.box(box, PAPER, 16, blur=14)
    ui.text(table.whose_melds(p, viewer), (box.x + 20, box.y + 30), HEADING, INK, width=box.w - 40)
    for row, (seat, melds) in enumerate(shown):
        x, y = box.x + 140, box.y + 104 + 112 * row
        ui.text(viewer.name(seat), (box.x + 20, y - 14), NAME, INK, width=110)
        points = " + ".join(str(meld.points) for meld in melds)
        ui.text(points, (box.x + 20, y + 12), NAME, INK, width=110)
        for meld in melds:
            for card in meld.cards:
                draw_card(ui, Card.of(card, viewer), Spot(x + 32, y, 64))
                x += 24
            x += 56
