"""This module draws a replay's timeline, and above it the graph of the reviewed moves' values.

Both run along the replay's stops, which are the moments that stepping halts at.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cardtable.art.theme import CAPTION, GOLD, INK, PAPER, Style
from cardtable.coach.wording import SIGNS, figure
from cardtable.engine.game import AnyGame
from cardtable.engine.verdict import Grade
from cardtable.ui.kit import Box, Control, Frame, stroke
from cardtable.ui.screens.study.verdicts import COLOURS, UNGRADED


class Plot(NamedTuple):
    """Holds one decision's point on the graph: the values of the best and the chosen move."""

    stop: int
    best: float
    chosen: float
    cost: int
    grade: Grade | None
    """This is None for a move that is unclear or dubious."""
    apart: bool
    """This is true for a call whose figures are multiplied, so that the cards' line omits it."""


def _x(box: Box, stop: float, count: int) -> float:
    return box.x + box.w * stop / max(count - 1, 1)


def draw_timeline(
    ui: Frame,
    box: Box,
    chapters: Sequence[tuple[int, str]],
    here: int,
    grades: Mapping[int, Grade | None],
    go: Callable[[int], object],
) -> None:
    """Draw a slider with the moves' grades, which calls `go` with the stop it is dragged to.

    `chapters` has the number and name of each stop's trick or turn, and `here` is the stop shown.
    """
    count, y = len(chapters), box.centery

    def scrub(point: tuple[float, float]) -> None:
        go(round((point[0] - box.x) / box.w * (count - 1)))

    ui.controls.add(Control("timeline", box.inflate(24, 20), lambda: None, False, drag=scrub))
    for (number, name), group in groupby(range(count), chapters.__getitem__):
        stops = list(group)
        left, right = _x(box, stops[0], count), _x(box, min(stops[-1] + 1, count - 1), count)
        part = Box(left + 2, y - 4, max(right - left - 4, 1), 8)
        ui.box(part, ui.theme.line, 4)
        if (done := min(_x(box, here, count) - part.x, part.w)) > 0:
            ui.box(Box(part.topleft, (done, 8)), GOLD, 4)
        text = name if ui.measure(name, CAPTION) < part.w else str(number or "")
        colour = PAPER if here in stops else ui.theme.quiet
        ui.text(text, (part.centerx, y + 25), CAPTION, colour, "centre")
    ui.disc((_x(box, here, count), y), 24 if here in grades else 16, PAPER)
    for stop, grade in grades.items():
        sign, colour = (SIGNS[grade], COLOURS[grade]) if grade else ("–", UNGRADED)
        at = _x(box, stop, count), y
        ui.disc(at, 19, colour, ui.theme.panel, 1.5)
        if sign:
            ui.text(sign, at, Style(11, 700), INK, "centre")
        else:
            ui.icon("check", at, INK, 11)


def draw_graph(
    ui: Frame,
    box: Box,
    plots: Sequence[Plot],
    outcome: float | None,
    count: int,
    here: int,
    game: AnyGame,
) -> None:
    """Plot the decisions across `count` stops, ending in the hand's `outcome` if it is over."""
    joined = [p for p in plots if not p.apart]
    points = [(p.stop + step, (p.best, p.chosen)[step]) for p in joined for step in (0, 1)]
    points += [(count - 1, outcome)] if outcome is not None else []
    if not plots:
        return
    values = [value for _stop, value in points]
    values += [value for p in plots for value in (p.best, p.chosen)]
    low, high = (0.0, 100.0) if game.wins_are_shares else (min(values) - 5, max(values) + 5)

    def place(stop: int, value: float) -> tuple[float, float]:
        return _x(box, stop, count) - box.x + 6, 6 + box.h * (high - value) / (high - low)

    for value in (low, (low + high) / 2, high):
        y = box.y + place(0, value)[1] - 6
        ui.fill(Box(box.x, y, box.w, 1), ui.theme.raised)
        ui.text(figure(value, game), (box.x - 10, y), CAPTION, ui.theme.quiet, "right")
    body = ""
    if line := [place(*point) for point in points]:
        outline = [(line[0][0], box.h + 6), *line, (line[-1][0], box.h + 6)]
        under = " ".join(f"{x:.1f},{y:.1f}" for x, y in outline)
        body = f'<polygon points="{under}" fill="{ui.theme.raised}" fill-opacity="0.7"/>'
        body += stroke(line, ui.theme.quiet, 2)
    for plot in plots:
        if plot.grade and plot.grade != "good":
            drop = [place(plot.stop, plot.best), place(plot.stop + 1, plot.chosen)]
            body += stroke(drop, COLOURS[plot.grade], 3.5)
    ui.vector(box.inflate(12, 12), body)
    ui.fill(Box(_x(box, here, count) - 1, box.y, 2, box.h + 8), GOLD)
    for plot in plots:
        x, y = place(plot.stop, plot.best)
        size, colour = (10, GOLD) if plot.stop == here else (6, PAPER)
        ui.disc((box.x + x - 6, box.y + y - 6), size, colour)
        if plot.grade and plot.grade != "good":
            at = box.x + x + 2, box.y + y - 15
            ui.text(f"−{plot.cost}", at, Style(12, 700), COLOURS[plot.grade])
