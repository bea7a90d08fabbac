"""The cloth, and the slate with its chalk marks."""

import math

from pygame import Surface

from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.schieber.telling.table import chalked, teams
from cardtable.games.jass.schieber.telling.teller import SchieberTeller
from cardtable.ui.drawings.jass.layout import Layout
from cardtable.ui.kit.canvas import Box, Canvas, Point, around, columns, stroke
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.surfaces import Size, kept
from cardtable.ui.kit.theme import LABEL, ON_FELT, PALE_GOLD, STRONG, Style
from cardtable.ui.kit.widgets import meter

_CHALK, _BOARD = "#EDEBE2", "#252C33"
_MOST_CHALKED = 3500


def _carpet(canvas: Canvas) -> None:
    area = canvas.area
    carpet = Box(112, 144 + (area.h - 800) / 3, area.w - 224, area.h)
    canvas.fill(area, "#123B31")
    canvas.fill(carpet, ON_FELT.ground)
    for inset in (10, 34):
        canvas.box(carpet.inflate(-2 * inset, -2 * inset), None, 0, "#24594A", 1.5)
    band = carpet.inflate(-44, -44)
    count = round(band.w / 22)
    places = [(band.x + band.w * index / count, band.y) for index in range(count + 1)]
    places += [(x, band.y + y) for x in (band.x, band.right) for y in range(22, int(band.h), 22)]
    for place in places:
        canvas.vector(around(place, 14), '<path d="M7 0l7 7-7 7-7-7z" fill="#27604F"/>')


@kept
def _cloth(size: Size, scale: float, centre: Point, across: float, carpet: bool) -> Surface:
    canvas = Canvas(Surface(size), scale)
    canvas.fill(canvas.area, ON_FELT.ground)
    if carpet:
        _carpet(canvas)
    r, middle = across / 2, across / 2 + 10
    arrows = "".join(
        f'<g transform="rotate({angle} {middle} {middle})">'
        + stroke([(middle + 4, 4), (middle - 3, 10), (middle + 4, 16)], "#5E9A86", 2.2)
        + "</g>"
        for angle in (45, 135, 225, 315)
    )
    canvas.vector(
        around(centre, 2 * middle),
        f'<circle cx="{middle}" cy="{middle}" r="{r}" fill="{ON_FELT.raised}" '
        f'stroke="{ON_FELT.line}" stroke-width="2"/>{arrows}',
    )
    return canvas.surface


def draw_cloth(ui: Frame, layout: Layout, carpet: bool) -> None:
    """The background. A replay has no carpet."""
    if ui.flat:
        ui.fill(ui.area, ON_FELT.ground)
    else:
        ui.surface.blit(_cloth(ui.surface.size, ui.scale, layout.centre, layout.circle, carpet))


def _tally(count: int, x: float, y: float, room: float) -> str:
    step, marks = min(5.0, room / max(count + count // 5 * 0.4, 1)), []
    for index in range(count):
        left, lean = x + step * (index + index // 5 * 0.4), math.sin(index * 7.3)
        if index % 5 == 4:
            marks.append([(left - 4.4 * step, y + 4), (left - 0.4 * step, y - 4)])
        else:
            marks.append([(left + lean, y - 8), (left - lean, y + 8)])
    return "".join(stroke(mark, _CHALK, 1.6) for mark in marks)


def draw_slate(ui: Frame, box: Box, p: Picture, teller: SchieberTeller) -> None:
    """The match's totals in figures and strokes."""
    ui.box(box, "#B98850", 14, "#8F6335", 2, blur=6)
    ui.box(box.inflate(-18, -18), _BOARD, 6)
    ui.fill(Box(box.centerx, box.y + 22, 1, 140), "#48505A")
    halves = columns(Box(box.x + 24, box.y, box.w - 48, box.h), 2, 28)
    names, target = teams(teller.viewer), teller.game.target
    for half, team, colour in zip(halves, names, (PALE_GOLD, _CHALK), strict=True):
        name, total = names[team], p.total(team)
        ui.text(name, (half.x, box.y + 30), LABEL, "#B4B8BC", width=half.w)
        ui.text(str(total), (half.x, box.y + 57), Style(31, 700), _CHALK, width=half.w)
        w = half.w
        marks = stroke([(1, 12), (w - 1, 12), (1, 60), (w - 1, 60)], "#C9505C", 1.5)
        if total < _MOST_CHALKED:
            hundreds, fifties, twenties, rest = chalked(total)
            marks += _tally(hundreds, 5, 12, w - 6) + _tally(twenties, 22, 60, w)
            marks += stroke([(w / 2 - 4, 29), (w / 2 + 4, 43)], _CHALK, 1.6) * fifties
            ui.text(str(rest or ""), (half.right, box.y + 118), Style(14, 600), _CHALK, "right")
        ui.vector(Box(half.x, box.y + 80, w, 72), marks)
        meter(ui, Box(half.x, box.y + 158, w, 4), total / target, colour, "#48505A")
    ui.text(
        teller.summary(), (box.centerx, box.bottom - 24), STRONG, PALE_GOLD, "centre", box.w - 40
    )
