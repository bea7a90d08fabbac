"""This module has the session of a sitting's puzzle, from its question to its lesson."""

from collections.abc import Mapping
from typing import Any

from cardtable.presenter.puzzle import Outcome, PuzzlePresenter, PuzzleTable
from cardtable.presenter.sittings import Sitting
from cardtable.web.app.app import App
from cardtable.web.app.local_session import LocalSession
from cardtable.web.lessons import Study


class PuzzleSession(LocalSession):
    """Asks the sitting's task. It has an `outcome` once the answer's trick has been played out."""

    table: PuzzleTable

    def __init__(self, app: App, code: str, sitting: Sitting) -> None:
        super().__init__(app, code, PuzzleTable(sitting))
        self.puzzle = PuzzlePresenter(self.table, self.presenter)
        self._study = Study(self.table.hand)
        self.outcome: Outcome | None = None
        self.wish = ""
        """This is "onward" or "again", once the person has pressed that under the lesson."""

    @property
    def banner(self) -> str:
        return " · ".join(filter(None, self.puzzle.caption))

    @property
    def due(self) -> float | None:
        return None if self.outcome else super().due

    @property
    def lesson_query(self) -> dict[str, str]:
        """Return what an address needs to bring the lesson back, or nothing before an answer."""
        if self.table.move is None:
            return {}
        query = {"asked": self.table.sitting.name, "answer": str(self.table.move)}
        return query if self.table.counts else query | {"retried": ""}

    def return_to_lesson(self, query: Mapping[str, str]) -> None:
        """Give the answer in a `lesson_query` again, if it is legal, and skip the play after it."""
        legal = {str(move): int(move) for move in self.table.asked.legal.nonzero()[-1]}
        if (move := legal.get(query.get("answer", ""))) is not None:
            self.table.counts = "retried" not in query
            self.puzzle.answer(move)
            self.flush(at_once=True)

    def lesson_page(self, tab: str) -> dict[str, Any]:
        """Return the variables of the outcome's lesson, with that tab open."""
        outcome = self.outcome
        assert outcome
        page = self._study.lesson_page(outcome.coach, self.drawing.teller, outcome.ply, tab)
        outcome.reword(page["lesson"])
        return page | {"outcome": outcome, "ply": outcome.ply}

    def take_request(self, form: Mapping[str, str]) -> None:
        if self.outcome:
            self.wish = next((each for each in ("onward", "again") if each in form), "")

    def note_shown(self, page: str | None) -> None:
        super().note_shown("outcome" if self.outcome else page)

    def flush(self, at_once: bool = False) -> None:
        super().flush(at_once)
        if not self.outcome and self.puzzle.is_played_out:
            self.outcome = Outcome(self.table)
            self.play(self.outcome.sound)
            self.redraw()
