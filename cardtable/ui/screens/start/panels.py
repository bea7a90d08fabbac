"""These functions draw the panels in the menu's lower half."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardtable.art.theme import CARD_EDGE, CRIMSON, INK, ON_PAPER, PAPER, TEAL, WHITE, Style
from cardtable.engine.verdict import MISTAKES, MoveValue
from cardtable.ui.kit import Action, Box, Control, Frame, stroke

_TITLE, _DETAIL = Style(18, 700), Style(14)


class MenuEntry(NamedTuple):
    """Describes a clickable panel, whose icon lies on a disc of that `colour`."""

    key: Hashable
    icon: str
    title: str
    detail: str
    action: Action
    colour: str = INK


def draw_bar(ui: Frame, box: Box, entry: MenuEntry, picture: float = 0) -> Box:
    """Draw a wide panel, and return the box for a `picture` of that width before its arrow."""
    hovered = ui.control(Control(entry.key, box, entry.action), 14)
    ui.box(box, ON_PAPER.raised if hovered else ON_PAPER.panel, 14)
    ui.disc((box.x + 40, box.centery), 48, entry.colour)
    ui.icon(entry.icon, (box.x + 40, box.centery), PAPER)
    left, room = box.x + 80, box.w - 136 - picture
    ui.text(entry.title, (left, box.centery - 11), _TITLE, INK, width=room)
    ui.text(entry.detail, (left, box.centery + 13), _DETAIL, ON_PAPER.quiet, width=room)
    ui.icon("next", (box.right - 26, box.centery), ON_PAPER.quiet, 16)
    return Box(box.right - 52 - picture, box.y, picture, box.h)


def draw_placeholder(ui: Frame, box: Box, icon: str, text: str) -> None:
    """Draw the outline and the explanation that stand in for a panel with nothing to offer."""
    ui.box(box, None, 14, CARD_EDGE, 1.5)
    ui.disc((box.x + 40, box.centery), 48, ON_PAPER.panel)
    ui.icon(icon, (box.x + 40, box.centery), ON_PAPER.quiet)
    words = Box(box.x + 80, box.y + 8, box.w - 104, box.h - 16)
    ui.paragraph(text, words, _DETAIL, ON_PAPER.quiet, middle=True)


def draw_panel(ui: Frame, box: Box, entry: MenuEntry) -> Box:
    """Draw a small white panel, and return the box for a line at its foot."""
    hovered = ui.control(Control(entry.key, box, entry.action), 14)
    ui.box(box, ON_PAPER.panel if hovered else WHITE, 14, CARD_EDGE, 1.5)
    ui.disc(centre := (box.x + 38, box.y + 37), 44, entry.colour)
    ui.icon(entry.icon, centre, PAPER)
    left, room = box.x + 72, box.w - 84
    ui.text(entry.title, (left, box.y + 26), _TITLE, INK, width=room)
    ui.text(entry.detail, (left, box.y + 49), _DETAIL, ON_PAPER.quiet, width=room)
    return Box(box.x + 16, box.bottom - 40, box.w - 32, 26)


def draw_sparkline(ui: Frame, box: Box, moves: Sequence[MoveValue]) -> None:
    """Plot a reviewed hand's value over two or more decisions, with the mistakes in red."""
    values = [moves[0].value + moves[0].loss, *(move.value for move in moves)]
    low, span = min(values), max(values) - min(values) or 1
    points = [
        (6 + (box.w - 12) * index / len(moves), box.h - 26 - (box.h - 52) * (value - low) / span)
        for index, value in enumerate(values)
    ]
    body = stroke(points, TEAL, 2.5)
    for move, (start, end) in zip(moves, pairwise(points), strict=True):
        if move.grade in MISTAKES:
            body += stroke([start, end], CRIMSON, 2.5)
            body += f'<circle cx="{end[0]:.1f}" cy="{end[1]:.1f}" r="4.5" fill="{CRIMSON}"/>'
    ui.vector(box, body)
