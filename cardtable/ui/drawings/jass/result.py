"""The sheet after a hand."""

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.schieber.telling.result import Line, Result
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.schieber.telling.table import teams
from cardtable.games.jass.words import DECK
from cardtable.ui.drawings.jass.faces import pip
from cardtable.ui.kit.canvas import Box, around
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, INK, NAME, ON_PAPER, SMALL, Style
from cardtable.ui.kit.widgets import label

ROW = 30


def draw_result(ui: Frame, box: Box, p: Picture, result: Result, viewer: Viewer) -> None:
    """Under the sheet's title."""
    ui.art(pip(p.contract, viewer.prefers(DECK)), around((box.x + 14, box.y + 8), 28))
    ui.text(result.call, (box.x + 38, box.y + 8), BODY, INK, width=box.w - 38)
    places, y = (box.right - 140, box.right - 16), box.y + 46
    for x, name in zip(places, teams(viewer).values(), strict=True):
        label(ui, name, (x, y), 100, "right")

    def row(line: Line, style: Style = BODY) -> None:
        nonlocal y
        y += ROW
        ui.text(line[0], (box.x + 16, y), style, INK, width=box.w - 250)
        for x, points in zip(places, line[1], strict=True):
            ui.text(str(points), (x, y), style, INK, "right")

    for line in result.sources:
        row(line)
    ui.fill(Box(box.x + 16, y + 18, box.w - 32, 1), ON_PAPER.line)
    y += 6
    row(result.hand, NAME)
    row(result.before)
    y += 10
    ui.box(Box(box.x, y + 10, box.w, 40), ON_PAPER.panel, 10)
    row(result.total, Style(19, 700))
    ui.text(result.note, (box.x + 16, y + 34), SMALL, ON_PAPER.quiet, width=box.w - 32)
