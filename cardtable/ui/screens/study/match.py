"""This is the screen of a stored match against computers, as the menu starts it."""

from collections.abc import Sequence

from cardtable.coach.hand import PastHand
from cardtable.engine.record import Record
from cardtable.language import N_, _
from cardtable.presenter import guide
from cardtable.presenter.table import HandResult
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App
from cardtable.ui.screens.common.question import Advice, nothing
from cardtable.ui.screens.study.lesson_line import LessonLine
from cardtable.ui.screens.study.replay import replay_offers
from cardtable.ui.screens.study.report import report_offers
from cardtable.ui.screens.table.local import LocalScene
from cardtable.ui.screens.table.result import DialogButton, ResultDialog

_POINTERS = {"hint": N_("H gives a hint."), "rules": N_("The book at the top has all the rules.")}


class MatchScene(LocalScene):
    """Adds a review of each hand to a local table and, if `guided`, tips for the first hand."""

    def __init__(self, app: App, table: LocalTable, guided: bool = False) -> None:
        super().__init__(app, table)
        if guided:
            self.start_guide()

    def start_guide(self) -> None:
        """Show the guide's tips. Once it has ended, later matches of this game have none."""
        remember = lambda: self.app.change("guided", [*self.app.settings.guided, self.game.name])
        self.presenter.guide = guide.Guide(_POINTERS, remember)

    def tick(self) -> None:
        super().tick()
        if self.presenter.guide and (tip := self.presenter.tip):
            self.presenter.guide.dismiss()
            answers = {_(guide.SKIP): self.presenter.end_guide, _(guide.GOT_IT): nothing}
            self.app.open(Advice(self.app, tip.title, tip.text, answers))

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
