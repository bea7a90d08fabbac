"""This is the screen of a stored match against computers, as the menu starts it."""

from collections.abc import Sequence

from cardtable.coach.hand import PastHand
from cardtable.engine.record import Record
from cardtable.language import _
from cardtable.presenter import levels
from cardtable.presenter.table import HandResult
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App
from cardtable.ui.screens.study.lesson_line import LessonLine
from cardtable.ui.screens.study.replay import replay_offers
from cardtable.ui.screens.study.report import report_offers
from cardtable.ui.screens.table.guide import start_guide
from cardtable.ui.screens.table.local import LocalScene
from cardtable.ui.screens.table.result import DialogButton, ResultDialog


class MatchScene(LocalScene):
    """Adds a review of each hand to a local table and, if `guided`, tips for a first hand."""

    def __init__(self, app: App, table: LocalTable, guided: bool = True) -> None:
        super().__init__(app, table)
        self.presenter.hides_aids = True
        if guided:
            start_guide(app, self.presenter)

    @property
    def offers_help(self) -> bool:
        return self.app.settings.hints

    def tick(self) -> None:
        self.presenter.asks_drills = self.app.settings.drills
        super().tick()

    def finish(self, result: HandResult) -> ResultDialog:
        if result.match_winners:
            self.app.play("win" if self.table.seat in result.match_winners else "lose")
        dialog = super().finish(result)
        dialog.strip = LessonLine.of(self.app, self.past(result.record), self.teller)
        report = report_offers(self.app, self.table.hand_id, dialog.offers)
        if result.match_winners and not self.table.day:
            report = [*report, *self._other_level()]
        dialog.extras = lambda: report
        return dialog

    def _other_level(self) -> list[DialogButton]:
        """Return a button for a new match at another level, after a clear run of wins or losses."""
        app = self.app
        if not (found := levels.suggestion(app.store, self.table.setup, self.teller.viewer)):
            return []

        def accept() -> None:
            usual = app.settings.setup_for(found.setup.game).changed(level=found.setup.level)
            app.profile.choose_setup(usual)
            self.close()
            app.open(MatchScene(app, LocalTable.new(found.setup.changed(seed=None), app.store)))

        return [DialogButton("level", found.label, accept)]

    def note(self) -> str:
        return _("Played with help") if self.table.assisted else ""

    def past(self, record: Record) -> PastHand:
        """Return the hand that has just been finished, for its replay and review."""
        return PastHand.at(self.table, record, self.presenter.number)

    def offers(self, record: Record) -> Sequence[DialogButton]:
        menu = DialogButton("menu", _("Menu"), self.close)
        return [menu, *replay_offers(self.app, self.past(record)), self.offer_to_go_on()]
