"""This screen of History lists the person's analyses, apart from the hands that they played."""

from datetime import datetime
from functools import partial

from cardtable.art.theme import BODY, ON_PAPER
from cardtable.coach.analyses.code import analysis_code, read_analysis
from cardtable.coach.analyses.tree import Analysis
from cardtable.language import _
from cardtable.presenter.analysis import saved
from cardtable.presenter.analysis.situation import Situation
from cardtable.storage.analyses import StoredAnalysis
from cardtable.ui.app import App, Scene
from cardtable.ui.kit import Box, Frame, Pose, draw_card
from cardtable.ui.kit.widgets import icon_button, page
from cardtable.ui.screens.common.pager import ROW, Pager, draw_row
from cardtable.ui.screens.common.question import Question, nothing
from cardtable.ui.screens.study.analysis.scene import AnalysisScene, refuse_during_a_hand
from cardtable.ui.screens.table.result import copy

_Stored = StoredAnalysis[Analysis]


class AnalysesScene(Scene):
    """Shows a row for each analysis, the last changed first, which opens its board."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.pager = Pager(0, 12)
        self._rows: tuple[int, list[tuple[_Stored, Situation]]] | None = None

    def uncovered(self) -> None:
        self._rows = None

    def scroll(self, steps: int) -> None:
        self.pager.turn(steps)

    @property
    def rows(self) -> list[tuple[_Stored, Situation]]:
        """Return the analyses of the open page, which are read again after a change."""
        pager, analyses = self.pager, self.app.store.analyses
        if not self._rows or self._rows[0] != pager.start:
            pager.count = analyses.count()
            pager.turn(0)
            stored = analyses.latest(pager.start, pager.rows, read_analysis)
            self._rows = pager.start, [(s, Situation(s.analysis, self.app.person)) for s in stored]
        return self._rows[1]

    def show(self, stored: _Stored) -> None:
        """Open the analysis's board."""
        refuse_during_a_hand(self.app)
        self.app.open(AnalysisScene(self.app, stored.analysis, row=stored.id))

    def delete(self, stored: _Stored) -> None:
        """Delete the analysis, if the person confirms that."""

        def confirmed() -> None:
            self.app.store.analyses.delete(stored.id)
            self.uncovered()

        answers = {_("Keep it"): nothing, _("Delete"): confirmed}
        text = _(saved.DELETE_WARNING)
        self.app.open(question := Question(self.app, _(saved.DELETE_QUESTION), text, answers))
        question.usual = 0

    def draw(self, ui: Frame) -> None:
        app, box = self.app, page(ui, _(saved.TITLE), self.leave)
        for row, (stored, s) in enumerate(self.rows):
            place = Box(box.x, box.y + ROW * row, box.w - 96, ROW - 8)
            changed = f"{datetime.fromtimestamp(stored.changed):%d.%m.%y %H:%M}"
            cells = [(s.teller.title, 0.24), ("", 0.24), (s.summary, 0.38), (changed, 0.14)]
            draw_row(ui, ("analysis", row), place, cells, partial(self.show, stored))
            board = app.board(s.game)
            for index, card in enumerate(saved.own_cards(s)):
                draw_card(ui, board.face(card), Pose(place.x + 280 + 26 * index, place.centery, 24))
            share = partial(copy, app, analysis_code(stored.analysis))
            at = box.right - 66, place.centery
            icon_button(ui, "copy", at, _("Copy the code"), share, key=("copy", row))
            at, delete = (box.right - 22, place.centery), partial(self.delete, stored)
            icon_button(ui, "close", at, _("Delete"), delete, key=("delete", row))
        if not self.rows:
            ui.text(_(saved.NONE_YET), box.center, BODY, ON_PAPER.quiet, "centre")
        ui.controls.prefer(("analysis", 0))
        self.pager.draw(ui, box.centerx, box.bottom - 18)
