"""A match that counts, with the guide for a first hand."""

from collections.abc import Sequence

from cardtable.coach.hand import PastHand
from cardtable.engine.record import Record
from cardtable.language import _
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App
from cardtable.ui.screens.common.question import Advice, nothing
from cardtable.ui.screens.study.lesson_line import LessonLine
from cardtable.ui.screens.study.replay import looking_back
from cardtable.ui.screens.table.local import LocalScene
from cardtable.ui.screens.table.result import Offer

_LOOK_FIRST = 0.7
"""Seconds between a change on the table and the guide's word about it."""


class MatchScene(LocalScene):
    """If it is `guided`, play waits for each of the teller's tips, which is shown once."""

    def __init__(self, app: App, table: LocalTable, guided: bool = False) -> None:
        super().__init__(app, table)
        self.guided = guided
        self._told: set[str] = set()
        self._tip_due: float | None = None

    def tick(self) -> None:
        tips = self.teller.tips(self.picture, self.view) if self.guided else ()
        if (tip := next((tip for tip in tips if tip[0] not in self._told), None)) is None:
            self._tip_due = None
            super().tick()
        elif self._tip_due is None:
            self._tip_due = self.app.now + (0 if self.turn else _LOOK_FIRST)
        elif self.app.now >= self._tip_due:
            self._told.add(tip[0])
            answers = {_("Skip the guide"): self.end_guide, _("Got it"): nothing}
            self.app.open(Advice(self.app, tip[0], tip[1], answers))

    def end_guide(self) -> None:
        """For good: later matches of this game have none either."""
        if self.guided:
            self.guided = False
            self.app.change("guided", [*self.app.settings.guided, self.game.name])

    def finish(self, record: Record) -> None:
        self.end_guide()
        if winners := self.table.match.winners:
            self.app.play("win" if self.table.seat in winners else "lose")
        super().finish(record)

    def note(self) -> str:
        return _("Played with help") if self.table.assisted else ""

    def past(self, record: Record) -> PastHand:
        """The hand that has just been finished."""
        table = self.table
        return PastHand(record, table.seat, table.names, table.setup, self.number, table.hand_id)

    def strip(self, record: Record) -> LessonLine | None:
        return LessonLine.of(self.app, self.past(record), self.teller)

    def offers(self, record: Record) -> Sequence[Offer]:
        table, hand = self.table, self.past(record)
        going_on = _("New match") if table.match.winners else _(self.teller.next_hand)
        menu, go_on = Offer("menu", _("Menu"), self.close), Offer("go on", going_on, self.go_on)
        return [menu, *looking_back(self.app, hand), go_on]
