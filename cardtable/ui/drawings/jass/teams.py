"""The Jass games for two teams share this board, which draws the result of a hand."""

from typing import Any, TypeVar

from cardtable.art.theme import BODY, INK, NAME, ON_PAPER, SMALL, Style
from cardtable.games.jass.telling.story import PictureT
from cardtable.games.jass.telling.teller import Line, TeamTeller, ViewT
from cardtable.games.jass.telling.words import teams
from cardtable.ui.drawings.jass.table import TrickBoard
from cardtable.ui.kit import Box, Frame, around
from cardtable.ui.kit.widgets import label

_ROW = 30
TellerT = TypeVar("TellerT", bound=TeamTeller[Any, Any, Any])


class TeamBoard(TrickBoard[TellerT, ViewT, PictureT]):
    """Adds a result with a column for each team to the Jass table."""

    def result_height(self, picture: PictureT) -> float:
        totals = 0 if self.single_hand else 2 * _ROW
        return 130 + totals + _ROW * len(self.teller.result(picture).sources)

    def draw_result(self, ui: Frame, box: Box, picture: PictureT) -> None:
        contract, result = self.teller.contract(picture), self.teller.result(picture)
        assert contract.sign
        ui.art(contract.sign, around((box.x + 14, box.y + 8), 28))
        call = f"{contract.name} {contract.times} · {contract.source}"
        ui.text(call, (box.x + 38, box.y + 8), BODY, INK, width=box.w - 38)
        places, y = (box.right - 140, box.right - 16), box.y + 46
        for x, name in zip(places, teams(self.viewer).values(), strict=True):
            label(ui, name, (x, y), 100, "right")

        def row(line: Line, style: Style = BODY) -> None:
            nonlocal y
            y += _ROW
            ui.text(line[0], (box.x + 16, y), style, INK, width=box.w - 250)
            for x, points in zip(places, line[1], strict=True):
                ui.text(str(points), (x, y), style, INK, "right")

        for line in result.sources:
            row(line)
        ui.fill(Box(box.x + 16, y + 18, box.w - 32, 1), ON_PAPER.line)
        y += 6
        if not self.single_hand:
            row(result.hand, NAME)
            row(result.before)
        y += 10
        ui.box(Box(box.x, y + 10, box.w, 40), ON_PAPER.panel, 10)
        row(result.hand if self.single_hand else result.total, Style(19, 700))
        ui.text(result.note, (box.x + 16, y + 34), SMALL, ON_PAPER.quiet, width=box.w - 32)
