"""This module draws a game's charts on the History screen."""

from collections.abc import Sequence

from cardtable.art.theme import CAPTION, HEADING, INK, PALE_GOLD, SMALL, STRONG, TEAL, WHITE
from cardtable.language import _
from cardtable.players.roster import LEVELS
from cardtable.storage.store import Tally
from cardtable.ui.kit import Box, Frame, stroke
from cardtable.ui.kit.widgets import label, meter


def draw_charts(
    ui: Frame, box: Box, game: str, title: str, tallies: Sequence[Tally], losses: Sequence[float]
) -> None:
    """Draw one game's wins by level and its `losses` by hand. Other games' tallies are ignored."""
    ui.box(box, WHITE, 14, ui.theme.line)
    x, width = box.x + 20, box.w - 40
    ui.text(title, (x, box.y + 28), HEADING, INK)
    label(ui, _("Matches won"), (x + width, box.y + 30), 200, "right")
    for row, (level, name) in enumerate(LEVELS.items()):
        y = box.y + 64 + 26 * row
        none = Tally(game, level, 0, 0, 0)
        tally = next((each for each in tallies if each[:2] == (game, level)), none)
        ui.text(_(name), (x, y), SMALL, INK, width=80)
        bar, played = Box(x + 86, y - 6, width - 176, 12), max(tally.matches, 1)
        meter(ui, bar, (tally.won + tally.won_with_help) / played, PALE_GOLD, ui.theme.panel)
        meter(ui, bar, tally.won / played, TEAL, "#00000000")
        count = _("{part} of {whole}").format(part=tally.won, whole=tally.matches)
        ui.text(count if tally.matches else "–", (x + width, y), STRONG, INK, "right", 84)
    if helped := sum(tally.won_with_help for tally in tallies if tally.game == game):
        ui.disc((x + 91, box.y + 165), 10, PALE_GOLD)
        text = _("Won with help, not counted: {count}").format(count=helped)
        ui.text(text, (x + 102, box.y + 165), CAPTION, ui.theme.quiet, width=width - 102)
    label(ui, _("Average loss a decision, by hand"), (x, box.y + 192), width)
    graph = Box(x + 32, box.y + 214, width - 32, box.h - 234)
    if not losses:
        empty = _("Review a hand to start this chart.")
        ui.text(empty, (box.centerx, graph.centery), SMALL, ui.theme.quiet, "centre", width)
        return
    top = 2 * (int(max(losses) / 2) + 1)
    for share in (0, 0.5, 1):
        y = graph.bottom - share * graph.h
        ui.fill(Box(graph.x, y, graph.w, 1), ui.theme.panel)
        ui.text(f"{top * share:.0f}", (graph.x - 10, y), CAPTION, ui.theme.quiet, "right")
    points = [
        (4 + graph.w * (index + 0.5) / len(losses), 4 + graph.h * (1 - loss / top))
        for index, loss in enumerate(losses)
    ]
    dots = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{TEAL}"/>' for x, y in points)
    ui.vector(graph.inflate(8, 8), stroke(points, TEAL, 1.5) + dots)
