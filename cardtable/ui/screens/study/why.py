"""This dialog of a replay explains another seat's move, from what that seat knew."""

from cardtable.art.theme import BODY, INK, ON_PAPER
from cardtable.coach import review
from cardtable.coach.hand import PastHand
from cardtable.language import _
from cardtable.presenter.lesson import Deduction
from cardtable.presenter.why import WhyPresenter
from cardtable.tables.match import Match
from cardtable.tables.portraits import portraits_of
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.widgets import dialog, label
from cardtable.ui.screens.study.deduction import draw_deduction
from cardtable.ui.screens.study.verdicts import MoveList
from cardtable.workers import Workers


class WhyDialog(Dialog):
    """Has the move at `ply` evaluated in another process when it opens, and stores nothing."""

    def __init__(self, app: App, hand: PastHand, match: Match, ply: int) -> None:
        super().__init__(app)
        self.board = app.board(match.game, hand.names, hand.seat)
        self.why = why = WhyPresenter(match, self.board.teller, ply)
        why.mover.viewer.portraits = portraits_of(self.board.viewer)
        self._workers = Workers(1)
        self._asked = review.ask(self._workers, match.game, why.view, why.move)
        self.answer: tuple[Deduction, str, MoveList] | None = None

    def tick(self) -> None:
        if self.answer is None and self._asked.done():
            why, verdict = self.why, self._asked.result()
            moves = MoveList(type(self.board)(why.mover), verdict, why.picture)
            self.answer = why.meaning(verdict), why.judgement(verdict), moves
            self.app.dirty = True
            self._workers.abandon()

    def closed(self) -> None:
        self._workers.abandon()

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 1020, 580, self.why.title, self.close)
        if self.answer is None:
            ui.text(_("Thinking…"), box.center, BODY, ON_PAPER.quiet, "centre")
            return
        meaning, judgement, moves = self.answer
        name = self.board.viewer.name(self.why.seat)
        label(ui, _("What {name} knew").format(name=name), (box.x, box.y + 10), 536)
        height = min(108 * len(meaning.steps) + 140, box.h - 28)
        draw_deduction(ui, Box(box.x, box.y + 28, 536, height), self.board, meaning)
        right = Box(box.x + 568, box.y, box.w - 568, box.h - 56)
        moves.draw(ui, right, self.why.mover.measure_name(self.why.view))
        ui.paragraph(judgement, Box(right.x, right.bottom + 6, right.w, 50), BODY, INK)
        ui.controls.prefer("close")
