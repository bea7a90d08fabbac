"""This module draws Schieber's score slate, and the list of hands that it opens into.

As on a real slate, points are chalked on a Z: hundreds on its top line, fifties on its diagonal and
twenties on its bottom line.
"""

import math

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.schieber.telling import slate
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.schieber.telling.teller import SchieberTeller
from cardtable.games.jass.telling.words import teams
from cardtable.ui.drawings.jass.faces import draw_sign
from cardtable.ui.kit import Box, Frame, Point, columns, stroke
from cardtable.ui.kit.widgets import meter

CHALK, SLATE, FAINT, RULED, RED = "#EDEBE2", "#252C33", "#B4B8BC", "#48505A", "#C9505C"
LISTED = 8
"""The list shows this many hands at a time."""
_MOST_STROKES = 40


def draw_frame(ui: Frame, box: Box) -> None:
    """Draw an empty slate in its wooden frame."""
    ui.box(box, "#B98850", 14, "#8F6335", 2, blur=6)
    ui.box(box.inflate(-18, -18), SLATE, 6)


def _tally(count: int, start: Point, end: Point) -> str:
    """Return SVG tally marks along a line, of which every fifth crosses the four before it."""
    length, marks = math.dist(start, end), []
    step = min(5.0, length / max(count * 1.08, 1))
    for index in range(count):
        along, lean = step * (index + index // 5 * 0.4), math.sin(index * 7.3)
        if index % 5 == 4:
            marks.append([(along - 4.4 * step, 4), (along - 0.4 * step, -4.0)])
        else:
            marks.append([(along + lean, -8), (along - lean, 8.0)])
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    body = "".join(stroke(mark, CHALK, 1.6) for mark in marks)
    return f'<g transform="translate({start[0]} {start[1]}) rotate({angle:.1f})">{body}</g>'


def draw_slate(
    ui: Frame, box: Box, p: Picture, teller: SchieberTeller, figures: bool = True, goal: bool = True
) -> None:
    """Draw both teams' totals in tally marks and, with `figures`, as numbers too.

    With `goal`, the slate also says when the match ends.
    """
    draw_frame(ui, box)
    ui.fill(Box(box.centerx, box.y + 22, 1, 140), RULED)
    places = columns(Box(box.x + 24, box.y, box.w - 48, box.h), 2, 28)
    halves = slate.halves(p, teller.viewer, teller.game)
    for place, half, colour in zip(places, halves, (theme.PALE_GOLD, CHALK), strict=True):
        x, w, chalk = place.x, place.w, half.chalk
        corner = (place.right, box.y + 30)
        used = ui.text(half.mark, corner, theme.LABEL, theme.PALE_GOLD, "right", w)
        ui.text(half.name * (used < w / 2), (x, box.y + 30), theme.LABEL, FAINT, width=w - used)
        ui.text(
            str(half.total) if figures else "?", (x, box.y + 57), Style(31, 700), CHALK, width=w
        )
        marks = stroke([(1, 12), (w - 1, 12), (1, 60), (w - 1, 60)], RED, 1.5)
        if max(chalk[:3]) <= _MOST_STROKES:
            marks += _tally(chalk.hundreds, (5, 12), (w, 12))
            marks += _tally(chalk.fifties, (0.36 * w, 42.7), (0.8 * w, 21.6))
            marks += _tally(chalk.twenties, (0.5 * w, 60), (w, 60))
            rest = str(chalk.rest or "")
            ui.text(rest, (place.right, box.y + 120), Style(14, 600), CHALK, "right")
        ui.vector(Box(x, box.y + 80, w, 72), marks)
        if goal and not teller.game.length:
            meter(ui, Box(x, box.y + 158, w, 4), half.total / teller.game.target, colour, RULED)
    summary, at = teller.summary() if goal else "", (box.centerx, box.bottom - 24)
    ui.text(summary, at, theme.STRONG, theme.PALE_GOLD, "centre", box.w - 90)
    ui.icon("down", (box.right - 28, box.bottom - 24), FAINT, 14)


def draw_hands(
    ui: Frame, corner: Point, hands: list[slate.HandRow], viewer: Viewer, back: int
) -> None:
    """Draw the list of hands from its top right `corner`, scrolled `back` by some hands."""
    shown = list(enumerate(hands, 1))[: len(hands) - back][-LISTED:]
    box = Box(corner[0] - 420, corner[1], 420, 64 + 34 * max(len(shown), 1))
    ui.box(box, theme.PAPER, 14, blur=10)
    ui.text(viewer.say(slate.ALL_HANDS), (box.x + 16, box.y + 28), theme.NAME, theme.INK, width=250)
    rights = box.right - 88, box.right - 16
    for x, name in zip(rights, teams(viewer).values(), strict=True):
        ui.text(name, (x, box.y + 28), theme.LABEL, ON_PAPER.quiet, "right", 68)
    if not shown:
        text = viewer.say(slate.NO_HANDS)
        ui.text(text, (box.x + 16, box.y + 68), theme.BODY, ON_PAPER.quiet, width=388)
    for row, (number, hand) in enumerate(shown):
        y = box.y + 68 + 34 * row
        ui.text(str(number), (box.x + 32, y), theme.SMALL, ON_PAPER.quiet, "right")
        draw_sign(ui, hand.sign, (box.x + 54, y), 28, ON_PAPER.panel)
        x = box.x + 84 + ui.text(hand.call, (box.x + 76, y), theme.STRONG, theme.INK, width=140)
        ui.text(hand.caller, (x, y), theme.CAPTION, ON_PAPER.quiet, width=box.right - 128 - x)
        for x, points in zip(rights, hand.points, strict=True):
            ui.text(str(points), (x, y), theme.BUTTON, theme.INK, "right")
