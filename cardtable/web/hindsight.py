"""A browser's last hand, and its review. Reviews get what time the moves leave over."""

from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from cardtable.coach.evaluation import evaluate_decision
from cardtable.coach.lessons import Lesson, lesson_of
from cardtable.coach.review import SEED, Review
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.record import Record
from cardtable.engine.verdict import Verdict
from cardtable.tables.match import Match
from cardtable.tables.moments import Moment, moments
from cardtable.workers import Workers

_MOST_WAITING = 6
"""Hands. A review that would come later than these is no longer waited for."""


class Decision(NamedTuple):
    """A move at which the seat had a choice."""

    view: SeatView
    verdict: Verdict


Decisions: TypeAlias = dict[int, Decision]
"""By ply."""


def _review(record: Record, seat: int) -> Decisions:
    review = Review(record, seat)
    return {
        ply: Decision(view, evaluate_decision(review.game, view, move, SEED))
        for ply, (view, move) in review.decisions.items()
    }


@dataclass
class LastHand:
    """Finished, so that all of its cards may be known."""

    game: AnyGame
    record: Record
    number: int
    seat: int
    review: Future[Decisions] | None = None

    def __post_init__(self) -> None:
        self._lessons: dict[int, Lesson | None] = {}

    @cached_property
    def stops(self) -> list[Moment]:
        """Of its replay."""
        return [each for each in moments(Match.at(self.game, self.record)) if each.is_stop]

    @property
    def failed(self) -> bool:
        """Whether the review has, as with a damaged network."""
        return bool(self.review and self.review.done() and self.review.exception())

    @property
    def decisions(self) -> Decisions | None:
        """Once the review is done."""
        done = self.review and self.review.done() and not self.failed
        return self.review.result() if self.review and done else None

    def lesson(self, ply: int) -> Lesson | None:
        """Of one of the `decisions`."""
        assert self.decisions
        if ply not in self._lessons:
            self._lessons[ply] = lesson_of(self.game, *self.decisions[ply])
        return self._lessons[ply]


class Reviewer:
    """One process of the lowest priority, with a short line before it."""

    def __init__(self) -> None:
        self._workers: Workers | None = None
        self._waiting: list[Future[Decisions]] = []

    def ask(self, hand: LastHand) -> None:
        """Does nothing while the line is full, so a page asks again for as long as it is open."""
        self._waiting = [each for each in self._waiting if not each.done()]
        if hand.review is None and len(self._waiting) < _MOST_WAITING:
            self._workers = self._workers or Workers(1, low_priority=True)
            try:
                hand.review = self._workers.submit(_review, hand.record, hand.seat)
                self._waiting.append(hand.review)
            except BrokenExecutor:  # the system has killed the worker
                self.close()

    def close(self) -> None:
        """Asking again starts a new process."""
        if self._workers:
            self._workers.abandon()
        self._workers = None
