"""This module keeps a browser's lessons and questions about its last hand, for the coach's pages.

A question asks why another seat made a move. Answering it takes a review of that one decision,
which waits in the server's queue like any other. A ply is a move's index in the record.
"""

from dataclasses import replace
from functools import cached_property
from typing import Any

from cardtable.coach.hand import PastHand
from cardtable.coach.review_queue import Coach, ReviewQueue
from cardtable.engine.telling import AnyTeller
from cardtable.games import game_of
from cardtable.presenter.lesson import CHANCES_KEY, TABS, LessonPresenter
from cardtable.presenter.why import WhyPresenter, question
from cardtable.tables.match import Match


class Study:
    """Holds what the coach's pages have worked out for one hand, since that takes a while."""

    def __init__(self, hand: PastHand) -> None:
        self.hand = hand
        self._lessons: dict[tuple[object, ...], LessonPresenter] = {}
        self._answers: dict[int, Coach] = {}
        self._asked: int | None = None
        """This is the ply of the latest question."""

    @cached_property
    def match(self) -> Match:
        """Return the hand at its end."""
        return Match.at(game_of(self.hand.record), self.hand.record)

    def lesson_page(self, coach: Coach, teller: AnyTeller, ply: int, tab: str) -> dict[str, Any]:
        """Return the variables of the lesson's page, with that tab open if there is such a one."""
        person = teller.viewer.person
        key = ply, person.language, *person.preferences.values()
        if key not in self._lessons:
            self._lessons[key] = LessonPresenter(coach, teller, ply)
        lesson, tab = self._lessons[key], tab if tab in TABS else "position"
        texts = {"TABS": TABS, "CHANCES_KEY": CHANCES_KEY}
        return {"lesson": lesson, "p": lesson.picture, "tab": tab} | texts

    def why_page(self, teller: AnyTeller, ply: int) -> dict[str, Any] | None:
        """Ask about a move and return its page's variables, or None if it is no rival's choice."""
        if not (asked := question(self.match, teller.viewer, ply)):
            return None
        self._asked, answer = ply, self._answers.get(ply)
        verdict = answer.review.verdicts.get(ply) if answer else None
        return {"question": asked, "why": WhyPresenter(self.match, teller, ply), "verdict": verdict}

    def await_answer(self, reviews: ReviewQueue, has_room: bool) -> bool:
        """Queue the latest question once no other waits, and return whether any is still open."""
        if any(each in reviews.queue for each in self._answers.values()):
            return True
        if (ply := self._asked) is None or ply in self._answers:
            return False
        if has_room:
            seat = int(self.match.states[ply].turn[0])
            self._answers[ply] = reviews.add_decision(replace(self.hand, seat=seat), ply)
        return True
