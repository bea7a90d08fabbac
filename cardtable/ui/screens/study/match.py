"""This is the screen of a stored match against computers, as the menu starts it."""

from collections.abc import Sequence

from cardtable.coach.hand import PastHand
from cardtable.engine.record import Record
from cardtable.language import _
from cardtable.presenter.table import HandResult
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App
from cardtable.ui.screens.study.lesson_line import LessonLine
from cardtable.ui.screens.study.replay import replay_offers
from cardtable.ui.screens.study.report import report_offers
from cardtable.ui.screens.table.guide import show_tip, start_guide
from cardtable.ui.screens.table.local import LocalScene
from cardtable.ui.screens.table.result import DialogButton, ResultDialog


class MatchScene(LocalScene):
    """Adds a review of each hand to a local table and, if `guided`, tips for a first hand."""

    def __init__(self, app: App, table: LocalTable, guided: bool = True) -> None:
        super().__init__(app, table)
        if guided:
            start_guide(self)

    def tick(self) -> None:
        super().tick()
        show_tip(self)

    def finish(self, result: HandResult) -> ResultDialog:
        if result.match_winners:
            self.app.play("win" if self.table.seat in result.match_winners else "lose")
        dialog = super().finish(result)
        dialog.strip = LessonLine.of(self.app, self.past(result.record), self.teller)
        report = report_offers(self.app, self.table.hand_id, dialog.offers)
        dialog.extras = lambda: report
        return dialog

    def note(self) -> str:
        return _("Played with help") if self.table.assisted else ""

    def past(self, record: Record) -> PastHand:
        """Return the hand that has just been finished, for its replay and review."""
        table, number = self.table, self.presenter.number
        return PastHand(record, table.seat, table.names, table.setup, number, table.hand_id)

    def offers(self, record: Record) -> Sequence[DialogButton]:
        menu = DialogButton("menu", _("Menu"), self.close)
        return [menu, *replay_offers(self.app, self.past(record)), self.offer_to_go_on()]
