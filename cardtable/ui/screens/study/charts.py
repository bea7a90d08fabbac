"""This module draws a game's charts on the History screen."""

from cardtable.art.theme import CAPTION, HEADING, INK, PALE_GOLD, SMALL, STRONG, TEAL, WHITE
from cardtable.language import _
from cardtable.presenter.history import LOSSES, NO_LOSSES, Charts
from cardtable.ui.kit import Box, Frame, stroke
from cardtable.ui.kit.widgets import label, meter


def draw_charts(ui: Frame, box: Box, title: str, charts: Charts) -> None:
    """Draw one game's wins by level and its losses by hand."""
    ui.box(box, WHITE, 14, ui.theme.line)
    x, width = box.x + 20, box.w - 40
    ui.text(title, (x, box.y + 28), HEADING, INK)
    label(ui, _("Matches won"), (x + width, box.y + 30), 200, "right")
    for row, wins in enumerate(charts.wins):
        y = box.y + 64 + 26 * row
        ui.text(wins.level, (x, y), SMALL, INK, width=80)
        bar = Box(x + 86, y - 6, width - 176, 12)
        meter(ui, bar, wins.won_at_all, PALE_GOLD, ui.theme.panel)
        meter(ui, bar, wins.won, TEAL, "#00000000")
        ui.text(wins.figures, (x + width, y), STRONG, INK, "right", 84)
    if charts.helped:
        ui.disc((x + 91, box.y + 165), 10, PALE_GOLD)
        ui.text(charts.helped, (x + 102, box.y + 165), CAPTION, ui.theme.quiet, width=width - 102)
    label(ui, _(LOSSES), (x, box.y + 192), width)
    graph = Box(x + 32, box.y + 214, width - 32, box.h - 234)
    if not charts.points:
        ui.text(_(NO_LOSSES), (box.centerx, graph.centery), SMALL, ui.theme.quiet, "centre", width)
        return
    for text, share in charts.ticks.items():
        y = graph.y + share * graph.h
        ui.fill(Box(graph.x, y, graph.w, 1), ui.theme.panel)
        ui.text(text, (graph.x - 10, y), CAPTION, ui.theme.quiet, "right")
    points = [(4 + graph.w * x, 4 + graph.h * y) for x, y in charts.points]
    dots = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{TEAL}"/>' for x, y in points)
    ui.vector(graph.inflate(8, 8), stroke(points, TEAL, 1.5) + dots)
