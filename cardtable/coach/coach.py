"""Reviews under way: started, stored and stopped."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import msgspec

from cardtable.coach.hand import PastHand
from cardtable.coach.lessons import Lesson, lesson_of
from cardtable.coach.rating import rated_loss
from cardtable.coach.review import Review, costliest, faults
from cardtable.engine.verdict import MISTAKES, Grade, Verdict
from cardtable.storage.puzzles import Puzzle
from cardtable.storage.reviews import Judged
from cardtable.storage.store import Store
from cardtable.workers import Workers


class Coach:
    """Begins with the verdicts that are stored. A hand from a file keeps none."""

    def __init__(self, store: Store, hand: PastHand) -> None:
        self.store, self.hand, self.hand_id = store, hand, hand.stored_as
        self.review = Review(hand.record, hand.seat)
        if self.hand_id is not None:
            self.review.verdicts = store.reviews.of(self.hand_id, self.review.read_verdict)
        self._workers: Workers | None = None

    @property
    def begun(self) -> bool:
        """Whether there is a verdict to show, or one on its way."""
        return self.review.running or bool(self.review.verdicts)

    @property
    def counts(self) -> Counter[Grade]:
        """How many of the moves judged so far have each grade, without the unclear ones."""
        chosen = (verdict.chosen for verdict in self.review.verdicts.values())
        return Counter(each.grade for each in chosen if not each.unclear)

    @property
    def faults(self) -> list[int]:
        """Among the verdicts so far."""
        return faults(self.review.verdicts)

    @property
    def costliest(self) -> int | None:
        """The ply of the worst of the `faults`."""
        return costliest(self.review.verdicts)

    def lesson(self, ply: int) -> Lesson | None:
        """Of a decision that has its verdict."""
        return lesson_of(self.review.game, self.review.decisions[ply][0], self.review.verdicts[ply])

    def _idea(self, ply: int) -> str:
        return found.idea.name if (found := self.lesson(ply)) and found.idea else ""

    def is_puzzle(self, ply: int) -> bool:
        """Never so in a hand from a file."""
        return self.hand_id is not None and Puzzle(self.hand_id, ply) in self.store.puzzles

    def add_puzzle(self, ply: int) -> None:
        """A mistake or blunder becomes one by itself."""
        assert self.hand_id is not None
        self.store.puzzles.add(Puzzle(self.hand_id, ply), self.review.game.name, self._idea(ply))

    def start(self, in_background: bool = False) -> None:
        """Has the missing verdicts worked out by other processes, unless that is under way."""
        if not self.review.complete and not self.review.running:
            self._workers = Workers(1 if in_background else 2, low_priority=in_background)
            self.review.start(self._workers)

    def collect(self) -> bool:
        """Returns whether there is a new verdict."""
        new = self.review.collect()
        if not self.review.running:
            self.stop()
        if new and self.hand_id is not None:
            self._store(self.hand_id, new)
        return bool(new)

    def _store(self, hand: int, new: Mapping[int, Verdict]) -> None:
        for ply, verdict in new.items():
            text, chosen = msgspec.json.encode(verdict).decode(), verdict.chosen
            is_mistake = chosen.faulty and chosen.grade in MISTAKES
            self.store.reviews.save(hand, Judged(ply, text, chosen.loss, is_mistake))
            if is_mistake:
                self.add_puzzle(ply)
        verdicts = self.review.verdicts
        if self.review.complete and len(judges := {each.judge for each in verdicts.values()}) == 1:
            costs: dict[str, float] = defaultdict(float)
            for ply in self.faults:
                costs[self._idea(ply)] += verdicts[ply].chosen.loss
            loss = rated_loss(self.review.game, verdicts.values())
            self.store.reviews.report(hand, judges.pop(), loss, costs)

    def stop(self) -> None:
        """Ends the work at once. The verdicts so far stay, and `start` goes on from them."""
        self.review.cancel()
        if self._workers:
            self._workers.abandon()
            self._workers = None


class Backroom:
    """Reviews finished hands one after another, at low priority."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.queue: list[Coach] = []

    def coach(self, hand: PastHand) -> Coach:
        """The one that is at work on that hand, or a new one."""
        same = (each for each in self.queue if each.hand_id == hand.stored_as)
        return next(same, None) or Coach(self.store, hand)

    def add(self, hand: PastHand) -> Coach:
        """For a stored hand."""
        if (coach := self.coach(hand)) not in self.queue:
            self.queue.append(coach)
        return coach

    def tick(self) -> bool:
        """Returns whether there is a new verdict. A review that fails is given up, and raises."""
        if not self.queue:
            return False
        coach = self.queue.pop(0)
        coach.start(in_background=True)
        news = coach.collect()
        if coach.review.running:
            self.queue.insert(0, coach)
        return news

    def release(self, coach: Coach) -> None:
        """A screen has done with it, so it stops unless it belongs here."""
        if coach not in self.queue:
            coach.stop()

    def cancel(self, coach: Coach) -> None:
        """Stops it in any case."""
        self.queue = [each for each in self.queue if each is not coach]
        coach.stop()

    def close(self) -> None:
        """The verdicts so far are stored."""
        for coach in self.queue:
            self.cancel(coach)
