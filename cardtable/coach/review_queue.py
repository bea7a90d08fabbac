"""This module runs the reviews of finished hands in worker processes, and stores their results.

A review gives a verdict on each of a person's decisions, which says how much the move lost against
the best one. A decision is known by its ply, the number of moves made before it.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping

import msgspec

from cardtable.coach.hand import PastHand
from cardtable.coach.lessons import first_tellings, lesson_of, neutral_viewer
from cardtable.coach.rating import WINDOW, rated_loss
from cardtable.coach.review import Review, costliest, faults
from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import MISTAKES, Grade, Verdict
from cardtable.storage.puzzles import Puzzle
from cardtable.storage.reviews import VerdictRow
from cardtable.storage.rows import StoredHand
from cardtable.storage.store import Store
from cardtable.workers import Workers

_HANDS_SEARCHED = 5
"""Loading a hand's review takes a moment, so only so many are searched for an idea's faults."""


class Coach:
    """Runs one hand's review. If the hand is stored, its verdicts are loaded and stored too."""

    def __init__(self, store: Store | None, hand: PastHand, only: int | None = None) -> None:
        self.store, self.hand, self.hand_id = store, hand, hand.stored_as
        self.review = Review(hand.record, hand.seat, only=only)
        if store and self.hand_id is not None:
            self.review.verdicts = store.reviews.of(self.hand_id, self.review.read_verdict)
        self._workers: Workers | None = None
        self._lessons: dict[int, Lesson | None] = {}

    @property
    def begun(self) -> bool:
        """Return whether there is a verdict to show, or one on its way."""
        return self.review.running or bool(self.review.verdicts)

    @property
    def counts(self) -> Counter[Grade]:
        """Count the moves that have each grade so far, without the unclear and dubious ones."""
        chosen = (verdict.chosen for verdict in self.review.verdicts.values())
        return Counter(each.grade for each in chosen if each.sound or each.faulty)

    @property
    def faults(self) -> list[int]:
        """Return the plies of the faulty moves among the verdicts so far."""
        return faults(self.review.verdicts)

    @property
    def costliest(self) -> int | None:
        """Return the ply of the worst of the `faults`, if possible one with a lesson, or None."""
        verdicts = self.review.verdicts
        return costliest(
            {ply: verdicts[ply] for ply in self.faults if self.lesson(ply)} or verdicts
        )

    @property
    def first_tellings(self) -> dict[int, int]:
        """Return for the ply of each fault with a lesson the ply at which that is first told."""
        lessons = {ply: found for ply in self.faults if (found := self.lesson(ply))}
        return first_tellings(lessons, neutral_viewer(self.review.game, self.hand.seat))

    def lesson(self, ply: int) -> Lesson | None:
        """Return the lesson of a decision that has its verdict, or None if there is none."""
        if ply not in self._lessons:
            view, verdict = self.review.decisions[ply][0], self.review.verdicts[ply]
            self._lessons[ply] = lesson_of(self.review.game, view, verdict)
        return self._lessons[ply]

    def _idea(self, ply: int) -> str:
        return found.idea.name if (found := self.lesson(ply)) and found.idea else ""

    def faults_on(self, idea: str) -> list[int]:
        """Return the plies of the `faults` whose lesson has the idea of that name."""
        return [ply for ply in self.faults if self._idea(ply) == idea]

    def is_puzzle(self, ply: int) -> bool:
        """Return whether the decision is kept for practice, which needs a stored hand."""
        return bool(self.store and self.hand_id and Puzzle(self.hand_id, ply) in self.store.puzzles)

    def add_puzzle(self, ply: int) -> None:
        """Keep the decision for practice. A mistake or a blunder is added automatically."""
        assert self.store and self.hand_id is not None
        self.store.puzzles.add(Puzzle(self.hand_id, ply), self.review.game.name, self._idea(ply))

    def start(self) -> None:
        """Have the missing verdicts worked out at full speed, unless that is already under way."""
        if not self.review.complete and not self.review.running:
            self._workers = Workers(2)
            self.review.start(self._workers)

    def collect(self) -> bool:
        """Take in and store the verdicts that are ready, and return whether any is new."""
        new = self.review.collect()
        if not self.review.running:
            self.stop()
        if new and self.store and self.hand_id is not None:
            self._store(self.store, self.hand_id, new)
        return bool(new)

    def _store(self, store: Store, hand: int, new: Mapping[int, Verdict]) -> None:
        """Store new verdicts and their puzzles and, once the review is complete, its totals."""
        for ply, verdict in new.items():
            text, chosen = msgspec.json.encode(verdict).decode(), verdict.chosen
            is_mistake = chosen.faulty and chosen.grade in MISTAKES
            store.reviews.save(hand, VerdictRow(ply, text, chosen.loss, is_mistake))
            if is_mistake:
                self.add_puzzle(ply)
        verdicts = self.review.verdicts
        if self.review.complete and len(judges := {each.judge for each in verdicts.values()}) == 1:
            costs: dict[str, float] = defaultdict(float)
            for ply in self.faults:
                costs[self._idea(ply)] += verdicts[ply].chosen.loss
            loss = rated_loss(self.review.game, verdicts.values())
            store.reviews.report(hand, judges.pop(), loss, costs)

    def stop(self) -> None:
        """End the work at once. The verdicts so far stay, and `start` goes on from them."""
        self.review.cancel()
        if self._workers:
            self._workers.abandon()
            self._workers = None


def mistakes_in(store: Store, hand: StoredHand) -> int | None:
    """Count a hand's mistakes and blunders as its review shows them, or return None without one.

    A move that an earlier release stored as a mistake is none if it has no lesson.
    """
    if store.reviews.mistakes_in(hand.id) is None:
        return None
    counts = Coach(store, PastHand.stored(hand)).counts
    return sum(counts[grade] for grade in MISTAKES)


def add_puzzles_on(store: Store, game: str, idea: str) -> list[Puzzle]:
    """Keep an idea's faults in the last few hands that had any, and return those puzzles."""
    added = []
    for hand in store.reviews.hands_with(game, idea, WINDOW)[:_HANDS_SEARCHED]:
        if stored := store.hand(hand):
            coach = Coach(store, PastHand.stored(stored))
            for ply in coach.faults_on(idea):
                coach.add_puzzle(ply)
                added.append(Puzzle(hand, ply))
    return added


class ReviewQueue:
    """Reviews finished hands one after another, in a single process of the lowest priority.

    The window has one with its store, and a server has one without for all its browsers.
    """

    def __init__(self, store: Store | None) -> None:
        self.store = store
        self.queue: list[Coach] = []
        self._workers: Workers | None = None

    def coach(self, hand: PastHand) -> Coach:
        """Return the queued review of that stored hand, or else a new one that is not queued."""
        same = (each for each in self.queue if each.hand_id and each.hand_id == hand.stored_as)
        return next(same, None) or Coach(self.store, hand)

    def add(self, hand: PastHand) -> Coach:
        """Queue a hand's review, and return it."""
        if (coach := self.coach(hand)) not in self.queue:
            self.queue.append(coach)
        return coach

    def add_decision(self, hand: PastHand, ply: int) -> Coach:
        """Queue the review of one decision, which is not stored, and return it."""
        self.queue.append(coach := Coach(None, hand, only=ply))
        return coach

    def tick(self) -> bool:
        """Collect verdicts, and return whether any is new. A review that fails is dropped."""
        if not self.queue:
            return False
        coach = self.queue[0]
        try:
            if not coach.review.complete and not coach.review.running:
                self._workers = self._workers or Workers(1, low_priority=True)
                coach.review.start(self._workers)
            news = coach.collect()
        except Exception:
            self.cancel(coach)
            raise
        if coach.review.complete:
            self.queue.remove(coach)
        if not self.queue:
            self._stop_worker()
        return news

    def release(self, coach: Coach) -> None:
        """Stop a review that a screen no longer shows, unless it is queued."""
        if coach not in self.queue:
            coach.stop()

    def cancel(self, coach: Coach) -> None:
        """Stop a review and take it out of the queue. The verdicts so far are kept."""
        if coach in self.queue[:1]:
            self._stop_worker()
        self.queue = [each for each in self.queue if each is not coach]
        coach.stop()

    def close(self) -> None:
        """Stop all reviews."""
        for coach in self.queue:
            self.cancel(coach)

    def _stop_worker(self) -> None:
        if self._workers:
            self._workers.abandon()
        self._workers = None
