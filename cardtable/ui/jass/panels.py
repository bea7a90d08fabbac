"""What stands around the trick: plates, the contract, the last trick and shown melds."""

from cardtable.games.jass import events
from cardtable.games.jass.cards import OBENABE, STOECK_POINTS, suit_of
from cardtable.games.jass.state import Sum
from cardtable.language import _
from cardtable.ui.company import Company
from cardtable.ui.jass.faces import Card, draw_contract
from cardtable.ui.jass.layout import Row
from cardtable.ui.jass.story import Picture
from cardtable.ui.jass.words import contract_name, move_name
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


def who_called(p: Picture, company: Company) -> str:
    pushed = company.says(p.first, _("You pushed"), _("{name} pushed"))
    if p.contract < 0:
        return pushed if p.pushed else company.says(p.first, _("You choose"), _("{name} chooses"))
    called = company.says(p.caller, _("You called"), _("{name} called"))
    return f"{pushed} · {called}" if p.pushed else called


def remark(p: Picture, deck: str) -> tuple[int, str] | None:
    """What a seat has just said aloud."""
    match p.news:
        case events.Pushed(seat):
            return seat, _("I push")
        case events.Called(seat, contract):
            return seat, f"{contract_name(contract, deck)}!"
        case events.Played(seat, announced=points) if points:
            return seat, _("Meld {points}").format(points=points)
        case events.StoeckShown(seat):
            return seat, _("Stöck!")
    return None


def log(p: Picture, company: Company, deck: str) -> list[tuple[int, str]]:
    lines = []
    for event in p.log:
        match event:
            case events.Pushed(seat):
                lines.append((seat, company.says(seat, _("You pushed"), _("{name} pushed"))))
            case events.Called(seat, contract):
                called = company.says(seat, _("You called"), _("{name} called"))
                lines.append((seat, f"{called}: {contract_name(contract, deck)}"))
            case events.Played(seat, card):
                lines.append((seat, f"{company.name(seat)}: {move_name(card, p.contract, deck)}"))
            case events.TrickTaken(seat, points):
                mine, other = _("You take the trick"), _("{name} takes the trick")
                lines.append((seat, f"{company.says(seat, mine, other)} (+{points})"))
            case events.StoeckShown(seat):
                lines.append((seat, f"{company.name(seat)}: {_('Stöck!')} (+{STOECK_POINTS})"))
    return lines


def _doing(p: Picture, seat: int, me: int, deck: str) -> str:
    if p.turn == seat:
        return _("To play") if p.contract >= 0 else _("Choosing trump")
    if len(p.trick) > 1 and p.trick[-1].taker == seat:
        return _("Takes the trick") if len(p.trick) == 4 else _("Winning the trick")
    if p.trick and p.trick[0].seat == seat:
        return _("Led: {suit}").format(suit=contract_name(suit_of(p.trick[0].card), deck))
    return _("Your partner") if (seat - me) % 4 == 2 else _("Opponent")


def draw_plate(ui: Frame, box: Box, p: Picture, company: Company, seat: int) -> None:
    theme, on_turn = ui.theme, p.turn == seat
    ui.box(box, theme.panel, 16, GOLD if on_turn else theme.line, 2.5 if on_turn else 1)
    company.badge(ui, seat, (box.x + 30, box.centery))
    x, width = box.x + 60, box.w - 70
    if seat == company.me:
        tricks = sum(taken.seat % 2 == seat % 2 for taken in p.taken)
        doing = _("Our tricks: {count}").format(count=tricks)
    else:
        doing = _doing(p, seat, company.me, ui.settings.deck)
    ui.text(company.title(ui, seat), (x, box.y + 19), NAME, theme.text, width=width)
    ui.text(doing, (x, box.y + 38), SMALL, PALE_GOLD if on_turn else theme.quiet, width=width)


def draw_your_turn(ui: Frame, box: Box, company: Company, detail: str) -> None:
    ui.box(box, GOLD, 16)
    company.badge(ui, company.me, (box.x + 30, box.centery), fill=PAPER)
    ui.text(_("Your turn"), (box.x + 60, box.y + 19), NAME, INK, width=box.w - 70)
    ui.text(detail, (box.x + 60, box.y + 38), SMALL, INK, width=box.w - 70)


def draw_claims(ui: Frame, p: Picture, seat: int, at: Point) -> bool:
    """The seat's melds and Stöck, in a row from `at`. Returns whether its melds are asked for."""
    x, points, asked = at[0], dict(p.announced).get(seat, 0), False
    if p.melds:
        points = sum(meld.points for meld in p.melds[seat])
    if points:
        text = _("Meld {points}").format(points=points)
        box = chip(ui, text, at, ui.theme.panel, PALE_GOLD, align="left")
        x = box.right + 6
        if p.melds:
            key = "melds", seat
            asked = ui.control(Control(key, box, lambda: None), 12) or ui.focused(key)
    if p.stoeck == seat:
        chip(ui, _("Stöck"), (x, at[1]), ui.theme.panel, PALE_GOLD, align="left")
    return asked


def draw_contract_panel(ui: Frame, box: Box, p: Picture, company: Company) -> None:
    theme, deck, x = ui.theme, ui.settings.deck, box.x + 100
    ui.box(box, theme.panel, 14, theme.line)
    label(ui, _("No trump") if p.contract >= OBENABE else _("Trump"), (x, box.y + 26), 160)
    if p.contract < 0:
        ui.disc((box.x + 50, box.y + 48), 68, theme.raised)
        ui.text("?", (box.x + 50, box.y + 48), TITLE, theme.quiet, "centre")
        ui.text(_("Not called"), (x, box.y + 54), HEADING, theme.quiet, width=box.w - 112)
    else:
        draw_contract(ui, p.contract, deck, (box.x + 50, box.y + 48), 68)
        ui.text(contract_name(p.contract, deck), (x, box.y + 54), TITLE, PAPER, width=box.w - 112)
        chip(ui, f"×{p.multiplier}", (box.right - 14, box.y + 24), GOLD, align="right")
    ui.text(who_called(p, company), (box.x + 16, box.y + 98), SMALL, theme.quiet, width=box.w - 32)
    ui.fill(Box(box.x + 16, box.y + 114, box.w - 32, 1), theme.line)
    y, x = box.y + 135, box.right - 16
    for name, team in ((_("Them"), 1 - company.me % 2), (_("Us"), company.me % 2)):
        x -= ui.text(str(p.points(team, Sum.CARDS, Sum.LAST_TRICK)), (x, y), NAME, PAPER, "right")
        x -= ui.text(name, (x - 6, y), CAPTION, theme.quiet, "right") + 20
    ui.text(_("Card points"), (box.x + 16, y), CAPTION, theme.quiet, width=x - box.x - 10)


def draw_contract_chip(ui: Frame, corner: Point, p: Picture, company: Company) -> None:
    deck, box = ui.settings.deck, Box(corner, (216, 48))
    ui.box(box, ui.theme.panel, 24)
    name = _("Not called")
    if p.contract >= 0:
        draw_contract(ui, p.contract, deck, (box.x + 24, box.centery), 36)
        name = f"{contract_name(p.contract, deck)} ×{p.multiplier}"
    who = who_called(p, company).split(" · ")[-1]
    ui.text(name, (box.x + 52, box.y + 15), BUTTON, PAPER, width=152)
    ui.text(who, (box.x + 52, box.y + 33), CAPTION, ui.theme.quiet, width=152)


def draw_last_trick(ui: Frame, box: Box, p: Picture, company: Company) -> None:
    theme, taken = ui.theme, p.taken[-1]
    ui.box(box, theme.panel, 14, theme.line)
    label(ui, _("Last trick"), (box.x + 16, box.y + 22), box.w - 72)
    ui.text(f"+{taken.points}", (box.right - 16, box.y + 22), STRONG, PAPER, "right")
    spots = Row((box.centerx, box.y + 90), 58, 47, 999).spots(4)
    for played, spot in zip(p.last_trick, spots, strict=True):
        won = played.seat == taken.seat
        draw_card(ui, Card(played.card, ui.settings.deck), spot._replace(y=spot.y - 6 * won))
        style, colour = (Style(11.5, 700), PALE_GOLD) if won else (Style(11.5), theme.quiet)
        ui.text(company.name(played.seat), (spot.x, box.bottom - 17), style, colour, "centre", 46)


def draw_melds(ui: Frame, centre: Point, p: Picture, company: Company) -> None:
    shown = [(seat, melds) for seat, melds in enumerate(p.melds) if melds]
    widths = [sum(42 + 24 * len(meld.cards) + 14 for meld in melds) for _seat, melds in shown]
    box = around(centre, max(*widths, 220) + 150, 58 + 112 * len(shown))
    ui.box(box, PAPER, 16, blur=14)
    ours = shown[0][0] % 2 == company.me % 2
    title = _("Our melds count") if ours else _("Their melds count")
    ui.text(title, (box.x + 20, box.y + 30), HEADING, INK, width=box.w - 40)
    for row, (seat, melds) in enumerate(shown):
        x, y = box.x + 140, box.y + 104 + 112 * row
        ui.text(company.name(seat), (box.x + 20, y - 14), NAME, INK, width=110)
        ui.text(
            " + ".join(str(m.points) for m in melds), (box.x + 20, y + 12), NAME, INK, width=110
        )
        for meld in melds:
            for card in meld.cards:
                draw_card(ui, Card(card, ui.settings.deck), Spot(x + 32, y, 64))
                x += 24
            x += 56
