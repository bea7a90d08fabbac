"""This module draws the panels of a Jass table: name plates, the contract and the last trick.

A contract is the trump suit or other way of winning tricks. `Contract` has its translated texts: a
heading (`label`), its `name`, its multiplier (`times`), who called it (`source`), and the points so
far (`figures`) with their caption (`title`). `sign` names its symbol among the art.
"""

from cardtable.art.theme import (
    BUTTON,
    CAPTION,
    GOLD,
    HEADING,
    INK,
    NAME,
    ON_PAPER,
    PALE_GOLD,
    PAPER,
    SMALL,
    STRONG,
    TITLE,
    Style,
)
from cardtable.engine.telling import YOUR_TURN
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.telling.story import TrickPicture
from cardtable.games.jass.telling.teller import LAST_TRICK, Contract
from cardtable.ui.drawings.jass.faces import Card, draw_sign
from cardtable.ui.drawings.jass.layout import Row
from cardtable.ui.kit import Box, Frame, Point, draw_card
from cardtable.ui.kit.widgets import chip, label
from cardtable.ui.portraits import draw_avatar


def draw_plate(ui: Frame, box: Box, viewer: Viewer, seat: int, doing: str, on_turn: bool) -> None:
    """Draw a seat's portrait and name, and what it is doing."""
    theme, x, width = ui.theme, box.x + 64, box.w - 76
    ui.box(box, theme.panel, 30, GOLD if on_turn else theme.line, 2.5 if on_turn else 1)
    draw_avatar(ui, viewer, seat, (box.x + 30, box.centery), 48)
    ui.text(viewer.title(seat), (x, box.y + (20 if doing else 30)), NAME, theme.text, width=width)
    ui.text(doing, (x, box.y + 40), SMALL, PALE_GOLD if on_turn else theme.quiet, width=width)


def draw_your_turn(ui: Frame, box: Box, viewer: Viewer, detail: str) -> None:
    """Draw the gold plate that replaces the viewer's own while they are to move."""
    ui.box(box, GOLD, 30)
    draw_avatar(ui, viewer, viewer.me, (box.x + 30, box.centery), 48)
    ui.text(viewer.say(YOUR_TURN), (box.x + 64, box.y + 20), NAME, INK, width=box.w - 76)
    ui.text(detail, (box.x + 64, box.y + 40), SMALL, INK, width=box.w - 76)


def draw_contract_panel(ui: Frame, corner: Point, contract: Contract) -> None:
    """Draw the contract, how it came about, and the points so far."""
    box = Box(corner, (272, 156 if contract.figures else 118))
    theme, x, centre = ui.theme, box.x + 100, (box.x + 50, box.y + 48)
    ui.box(box, theme.panel, 14, theme.line)
    label(ui, contract.label, (x, box.y + 26), 112 if contract.times else 160)
    if contract.sign:
        draw_sign(ui, contract.sign, centre, 68)
        ui.text(contract.name, (x, box.y + 54), TITLE, PAPER, width=box.w - 112)
    else:
        ui.disc(centre, 68, theme.raised)
        ui.text("?", centre, TITLE, theme.quiet, "centre")
        ui.text(contract.name, (x, box.y + 54), HEADING, theme.quiet, width=box.w - 112)
    if contract.times:
        chip(ui, contract.times, (box.right - 14, box.y + 24), GOLD, align="right")
    ui.text(contract.source, (box.x + 16, box.y + 98), SMALL, theme.quiet, width=box.w - 32)
    if not contract.figures:
        return
    ui.fill(Box(box.x + 16, box.y + 114, box.w - 32, 1), theme.line)
    y, x = box.y + 135, box.right - 16
    for name, points in reversed(contract.figures):
        x -= ui.text(str(points), (x, y), NAME, PAPER, "right")
        x -= ui.text(name, (x - 6, y), CAPTION, theme.quiet, "right") + 20
    ui.text(contract.title, (box.x + 16, y), CAPTION, theme.quiet, width=max(x - box.x - 10, 1))


def draw_small_contract(ui: Frame, corner: Point, contract: Contract) -> None:
    """Draw a narrower contract panel, which leaves room for a question."""
    box, theme = Box(corner, (196, 88)), ui.theme
    ui.box(box, theme.panel, 14, theme.line)
    label(ui, contract.label, (box.x + 76, box.y + 20), 110)
    if contract.sign:
        draw_sign(ui, contract.sign, (box.x + 39, box.y + 36), 54)
    ui.text(contract.name, (box.x + 76, box.y + 44), Style(26, serif=True), PAPER, width=112)
    ui.text(contract.source, (box.x + 12, box.y + 74), CAPTION, theme.quiet, width=box.w - 24)


def draw_contract_chip(ui: Frame, corner: Point, contract: Contract) -> None:
    """Draw the contract in two short lines, for a replay."""
    box = Box(corner, (256, 48))
    ui.box(box, ui.theme.panel, 24)
    if contract.sign:
        draw_sign(ui, contract.sign, (box.x + 24, box.centery), 36)
    name, who = f"{contract.name} {contract.times}", contract.source.split(" · ")[-1]
    ui.text(name, (box.x + 52, box.y + 15), BUTTON, PAPER, width=192)
    ui.text(who, (box.x + 52, box.y + 33), CAPTION, ui.theme.quiet, width=192)


def draw_last_trick(ui: Frame, box: Box, p: TrickPicture, viewer: Viewer) -> None:
    """Draw the last trick's four cards, with the winning one lifted."""
    theme, taken, step = ui.theme, p.taken[-1], (box.w - 36) / 4
    ui.box(box, theme.panel, 14, theme.line)
    label(ui, viewer.say(LAST_TRICK), (box.x + 16, box.y + 20), box.w - 64)
    if not p.points_hidden:
        ui.text(f"+{taken.points}", (box.right - 16, box.y + 20), STRONG, PAPER, "right")
    poses = Row((box.centerx, box.centery + 2), round((box.h - 74) / 1.6), step, 999).poses(4)
    for played, pose in zip(p.last_trick, poses, strict=True):
        won = played.seat == taken.seat
        draw_card(ui, Card.of(played.card, viewer), pose._replace(y=pose.y - 6 * won))
        draw_avatar(ui, viewer, played.seat, (pose.x, box.bottom - 18), 24, GOLD if won else None)


def draw_question(ui: Frame, box: Box, viewer: Viewer, title: str, detail: str) -> None:
    """Draw an empty panel for a question, headed by the viewer's portrait and a title."""
    ui.box(box, PAPER, 16, blur=14)
    draw_avatar(ui, viewer, viewer.me, (box.x + 44, box.y + 45), 52, GOLD)
    ui.text(title, (box.x + 80, box.y + 35), Style(28, serif=True), INK, width=box.w - 100)
    ui.text(detail, (box.x + 80, box.y + 62), Style(14), ON_PAPER.quiet, width=box.w - 100)
