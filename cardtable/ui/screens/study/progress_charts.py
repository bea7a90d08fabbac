"""These functions draw the rating over time, and the bars of what each idea costs."""

from collections.abc import Callable
from functools import partial

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style
from cardtable.coach.rating import PEOPLE
from cardtable.language import _
from cardtable.presenter.progress import BAND, WHO_PEOPLE_ARE, YOU, Change, Costs, RatingChart
from cardtable.ui.kit import Box, Frame, Point, stroke
from cardtable.ui.kit.widgets import chip, link, meter


def draw_trend(ui: Frame, at: Point, text: str, welcome: bool) -> None:
    """Draw a label from that point on, in green if the change is `welcome`, or else in red."""
    fill, colour = (theme.GOOD_ROW, theme.TEAL) if welcome else (theme.BAD_ROW, theme.CRIMSON)
    chip(ui, text, at, fill, colour, align="left")


def draw_ratings(ui: Frame, box: Box, chart: RatingChart) -> None:
    """Plot the rating with its 95% interval as a band, and the levels as dashed lines."""
    quiet = ON_PAPER.quiet
    taken = ui.text(_(BAND), (box.right + 4, box.y), theme.CAPTION, quiet, "right", 420)
    ui.box(Box(box.right - taken - 24, box.y - 6, 22, 12), f"{theme.TEAL}30", 4)
    graph = Box(box.x + 40, box.y + 22, box.w - 120, box.h - 50)
    for mark, y in chart.ticks.items():
        ui.fill(Box(graph.x, graph.y + graph.h * y, graph.w, 1), theme.CARD_EDGE)
        ui.text(mark, (graph.x - 10, graph.y + graph.h * y), theme.CAPTION, quiet, "right")
    band = " ".join(f"{graph.w * x:.1f},{graph.h * y:.1f}" for x, y in chart.band)
    body = f'<polygon points="{band}" fill="{theme.TEAL}" fill-opacity="0.16"/>'
    colours = {PEOPLE: theme.ORANGE, YOU: theme.TEAL}
    for level, y in chart.levels.items():
        dashes = ([(x, graph.h * y), (x + 3, graph.h * y)] for x in range(0, int(graph.w), 8))
        body += "".join(stroke(dash, colours.get(level, quiet), 1) for dash in dashes)
    if PEOPLE in chart.levels:
        text = _(WHO_PEOPLE_ARE)
        ui.text(text, (graph.x, box.y), theme.CAPTION, theme.ORANGE, width=graph.w - taken + 40)
    line = [(graph.w * x, graph.h * y) for x, y in chart.line]
    ui.vector(graph, body + stroke(line, theme.TEAL, 2.5))
    ui.disc((graph.right, graph.y + line[-1][1]), 15, theme.TEAL, theme.WHITE, 2)
    for key, name, y in chart.labels(15 / graph.h):
        at = graph.right + 16, graph.y + graph.h * y
        ui.text(name, at, theme.STRONG, colours.get(key, quiet), width=74)
    for text, x in chart.steps.items():
        ui.text(text, (graph.x + graph.w * x, graph.bottom + 17), theme.CAPTION, quiet, "centre")


def _colour(change: Change) -> str:
    return {None: ON_PAPER.quiet, True: theme.TEAL, False: theme.CRIMSON}[change.better]


def draw_costs(ui: Frame, box: Box, costs: Costs, practise: Callable[[str], object]) -> None:
    """Draw a bar for each idea's cost in the latest hands, and a tick for those before."""
    taken = ui.text(costs.figure, (box.x, box.y + 18), Style(32, 700), theme.INK)
    if costs.change.better is not None:
        draw_trend(ui, (box.x + taken + 14, box.y + 18), costs.change.text, costs.change.better)
    x, y = box.right, box.y - 12
    if costs.earlier:
        x -= ui.text(costs.earlier, (x, y), theme.CAPTION, ON_PAPER.quiet, "right") + 28
        ui.box(Box(x + 17, y - 9, 3, 18), theme.INK, 2)
    x -= ui.text(costs.latest, (x, y), theme.CAPTION, ON_PAPER.quiet, "right")
    ui.box(Box(x - 28, y - 5, 22, 10), theme.BLUE, 4)
    for row, (name, title, figure, now, before, change) in enumerate(costs.ideas):
        y = box.y + 64 + 37 * row
        if worse := change.better is False:
            ui.box(Box(box.x - 12, y - 18, box.w + 24, 36), f"{theme.BAD_ROW}99", 10)
        ui.text(title, (box.x, y), theme.BUTTON if worse else theme.BODY, theme.INK, width=236)
        ui.text(figure, (box.x + 274, y), theme.BUTTON, theme.INK, "right")
        bar = Box(box.x + 284, y - 8, 246, 16)
        meter(ui, bar, now, theme.CRIMSON if worse else theme.BLUE, ON_PAPER.panel)
        if before is not None:
            ui.box(Box(bar.x + bar.w * before - 2, y - 12, 4, 24), theme.INK, 2, theme.WHITE, 0.5)
        ui.text(change.text, (bar.right + 18, y), theme.STRONG, _colour(change), width=112)
        if name:
            link(ui, ("practise", name), _("Practise"), (box.right, y), partial(practise, name), 96)
