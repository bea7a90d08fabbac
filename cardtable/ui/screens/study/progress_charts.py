"""These functions draw the rating over time, and the bars of what each idea costs."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial

import numpy as np

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style
from cardtable.coach.costs import OTHERS, Cost
from cardtable.coach.rating import FLAWLESS, PEOPLE, WINDOW, Ratings
from cardtable.coach.trend import rating_series
from cardtable.language import _
from cardtable.players.roster import level_name
from cardtable.ui.kit import Box, Frame, Point, stroke
from cardtable.ui.kit.widgets import chip, link, meter


def draw_trend(ui: Frame, at: Point, text: str, welcome: bool) -> None:
    """Draw a label from that point on, in green if the change is `welcome`, or else in red."""
    fill, colour = (theme.GOOD_ROW, theme.TEAL) if welcome else (theme.BAD_ROW, theme.CRIMSON)
    chip(ui, text, at, fill, colour, align="left")


def draw_ratings(
    ui: Frame, box: Box, ratings: Ratings, start: float, levels: Mapping[str, float]
) -> None:
    """Plot the rating with its 95% interval as a band, and the levels as dashed lines."""
    quiet, key = ON_PAPER.quiet, _("Your true rating most likely lies in the band")
    taken = ui.text(key, (box.right + 4, box.y), theme.CAPTION, quiet, "right", 420)
    ui.box(Box(box.right - taken - 24, box.y - 6, 22, 12), f"{theme.TEAL}30", 4)
    graph = Box(box.x + 40, box.y + 22, box.w - 120, box.h - 50)
    times, values, errors = map(np.array, rating_series(ratings, start))
    curves = [(values + side * errors).clip(max=FLAWLESS) for side in (1, 0, -1)]
    bounds = [*curves[0], *curves[2], *levels.values()]
    step = 100 * (1 + int(np.ptp(bounds)) // 700)
    low, high = min(bounds) // step * step, max(bounds) + 25

    def height(value: float) -> float:
        return float(graph.h * (high - value) / (high - low))

    for mark in range(int(low), int(high), step):
        ui.fill(Box(graph.x, graph.y + height(mark), graph.w, 1), theme.CARD_EDGE)
        ui.text(str(mark), (graph.x - 10, graph.y + height(mark)), theme.CAPTION, quiet, "right")
    xs = np.linspace(0, graph.w, len(times)).tolist()
    upper, middle, lower = ([*zip(xs, map(height, each), strict=True)] for each in curves)
    band = " ".join(f"{x:.1f},{y:.1f}" for x, y in upper + lower[::-1])
    body = f'<polygon points="{band}" fill="{theme.TEAL}" fill-opacity="0.16"/>'
    colours = {level: theme.ORANGE if level == PEOPLE else quiet for level in levels}
    for level, value in levels.items():
        dashes = ([(x, height(value)), (x + 3, height(value))] for x in range(0, int(graph.w), 8))
        body += "".join(stroke(dash, colours[level], 1) for dash in dashes)
    if PEOPLE in levels:
        text = _("People: the average online player")
        ui.text(text, (graph.x, box.y), theme.CAPTION, theme.ORANGE, width=graph.w - taken + 40)
    ui.vector(graph, body + stroke(middle, theme.TEAL, 2.5))
    ui.disc((graph.right, graph.y + middle[-1][1]), 15, theme.TEAL, theme.WHITE, 2)
    names = {level: _("People") if level == PEOPLE else level_name(level) for level in levels}
    lines, y = [(value, names[level], colours[level]) for level, value in levels.items()], -99.0
    for value, name, colour in sorted([*lines, (values[-1], _("You"), theme.TEAL)], reverse=True):
        y = max(graph.y + height(value), y + 15)
        ui.text(name, (graph.right + 16, y), theme.STRONG, colour, width=74)
    if ratings.provisional:
        for count, x in enumerate(xs[-len(ratings.hands) :], 1):
            ui.text(str(count), (graph.x + x, graph.bottom + 17), theme.CAPTION, quiet, "centre")
        return
    dates = [
        f"{datetime.fromtimestamp(when):%d.%m.%y}" for when in np.linspace(times[0], times[-1], 5)
    ]
    for index, text in enumerate([*dates[:-1], _("Today")]):
        if text not in dates[:index] and text != dates[-1]:
            at = (graph.x + graph.w * index / 4, graph.bottom + 17)
            ui.text(text, at, theme.CAPTION, quiet, "centre")


def _change(cost: Cost) -> tuple[str, str]:
    """Return a cost's change in words, and the colour for them."""
    if cost.before is None:
        return "", theme.INK
    if not cost.clear:
        return _("no change"), ON_PAPER.quiet
    points = f"{abs(cost.now - cost.before):.1f}"
    if cost.now > cost.before:
        return _("{points} worse").format(points=points), theme.CRIMSON
    return _("{points} better").format(points=points), theme.TEAL


def draw_costs(
    ui: Frame,
    box: Box,
    total: Cost,
    ideas: Mapping[str, Cost],
    names: Mapping[str, str],
    practise: Callable[[str], object],
    latest: str,
) -> None:
    """Draw a bar for each idea's cost in the hands that `latest` names, and a tick for before."""
    taken = ui.text(f"{total.now:.1f}", (box.x, box.y + 18), Style(32, 700), theme.INK)
    if total.clear:
        text, colour = _change(total)
        draw_trend(ui, (box.x + taken + 14, box.y + 18), text, colour == theme.TEAL)
    x, y = box.right, box.y - 12
    if total.before is not None:
        text = _("the {count} before").format(count=WINDOW)
        x -= ui.text(text, (x, y), theme.CAPTION, ON_PAPER.quiet, "right") + 28
        ui.box(Box(x + 17, y - 9, 3, 18), theme.INK, 2)
    x -= ui.text(latest, (x, y), theme.CAPTION, ON_PAPER.quiet, "right")
    ui.box(Box(x - 28, y - 5, 22, 10), theme.BLUE, 4)
    most = 1.08 * max(max(each.now, each.before or 0, 0.1) for each in ideas.values())
    for row, (name, cost) in enumerate(ideas.items()):
        y, (text, colour) = box.y + 64 + 37 * row, _change(cost)
        if worse := colour == theme.CRIMSON:
            ui.box(Box(box.x - 12, y - 18, box.w + 24, 36), f"{theme.BAD_ROW}99", 10)
        title = _("Everything else") if name == OTHERS else names[name]
        ui.text(title, (box.x, y), theme.BUTTON if worse else theme.BODY, theme.INK, width=236)
        ui.text(f"{cost.now:.1f}", (box.x + 274, y), theme.BUTTON, theme.INK, "right")
        bar = Box(box.x + 284, y - 8, 246, 16)
        meter(ui, bar, cost.now / most, theme.CRIMSON if worse else theme.BLUE, ON_PAPER.panel)
        if cost.before is not None:
            tick = Box(bar.x + bar.w * cost.before / most - 2, y - 12, 4, 24)
            ui.box(tick, theme.INK, 2, theme.WHITE, 0.5)
        ui.text(text, (bar.right + 18, y), theme.STRONG, colour, width=112)
        if name != OTHERS:
            link(ui, ("practise", name), _("Practise"), (box.right, y), partial(practise, name), 96)
