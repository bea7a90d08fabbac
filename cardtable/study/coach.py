"""A hand's review while a screen shows it: started, stored and stopped."""

from collections import Counter

import msgspec

from cardtable.analysis.review import Review
from cardtable.analysis.workers import Workers
from cardtable.engine.verdict import MISTAKES, Grade
from cardtable.storage.reviews import Judged
from cardtable.storage.store import Store
from cardtable.ui.screens.study.hand import PastHand


class Coach:
    """Begins with the verdicts that are stored. A hand from a file keeps none."""

    def __init__(self, store: Store, hand: PastHand) -> None:
        self.store, self.hand_id = store, hand.stored_as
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
        """How many of the moves judged so far have each grade."""
        return Counter(verdict.chosen.grade for verdict in self.review.verdicts.values())

    def start(self) -> None:
        """Has the missing verdicts worked out in the background, unless that is under way."""
        if not self.review.complete and not self.review.running:
            self._workers = Workers(2)
            self.review.start(self._workers)

    def collect(self) -> bool:
        """Returns whether there is a new verdict."""
        new = self.review.collect()
        if not self.review.running:
            self.stop()
        for ply, verdict in new.items():
            if self.hand_id is not None:
                text, chosen = msgspec.json.encode(verdict).decode(), verdict.chosen
                judged = Judged(ply, text, chosen.loss, chosen.grade in MISTAKES)
                self.store.reviews.save(self.hand_id, judged)
        return bool(new)

    def stop(self) -> None:
        """Ends the work at once. The verdicts so far stay, and `start` goes on from them."""
        self.review.cancel()
        if self._workers:
            self._workers.abandon()
            self._workers = None
