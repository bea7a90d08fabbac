"""This module collects the hands of a browser's match for its report, as a browser has no store."""

from collections.abc import Callable
from queue import SimpleQueue

from cardtable.coach.hand import PastHand
from cardtable.coach.match_review import MatchHand
from cardtable.coach.review_queue import Coach
from cardtable.online import messages as m
from cardtable.online.client_state import ClientState, PastMatch


class BrowserTable(ClientState):
    """Adds to a client's state the match's hands, and which of their moves the person made."""

    def __init__(
        self, inbox: SimpleQueue[m.ServerMessage], request: Callable[[m.ClientMessage], None]
    ) -> None:
        super().__init__(inbox, request)
        self.finished_match: list[MatchHand] = []
        """These are the person's hands of the latest match that has ended."""
        self._hands: dict[tuple[int, int], MatchHand] = {}

    def apply(self, message: m.ServerMessage) -> None:
        epoch, was_playing = self.epoch, bool(self.seating and self.seating.playing)
        super().apply(message)
        if isinstance(message, m.Seating):
            if message.playing and (self.epoch != epoch or not was_playing):
                self.finished_match, self._hands = [], {}
        elif isinstance(message, m.Step) and message.match_winners:
            self.finished_match = [self._hands[key] for key in sorted(self._hands)]

    def keep(self, hand: m.Missed) -> None:
        super().keep(hand)
        assert self.seating
        key = hand.match, hand.hand
        past = PastHand(hand.record, self.seat, self.names, self.seating.rules.setup, hand.hand)
        self._hands = {known: each for known, each in self._hands.items() if known[0] >= hand.match}
        self._hands.setdefault(key, MatchHand(past, hand.own_plies))

    def recall(self, past: PastMatch) -> PastHand:
        """Make the lobby's past match the finished one, and return the latest hand before it."""

        def seen(hand: m.Missed) -> PastHand:
            return PastHand(hand.record, past.seat, past.names, past.rules.setup, hand.hand)

        # The hands that this browser has seen keep their reviews.
        if [e.hand.record for e in self.finished_match] != [e.record for e in past.finished]:
            self.finished_match = [MatchHand(seen(each), each.own_plies) for each in past.finished]
        return seen(past.last)

    def reopen(self, match: int, hand: int) -> None:
        super().reopen(match, hand)
        if self._hands.pop((match, hand), None) in self.finished_match:
            self.finished_match = []

    def share_review(self, coach: Coach) -> None:
        """Let the report use a hand's review, so that it isn't worked out twice."""
        for each in (*self._hands.values(), *self.finished_match):
            if not each.coach and each.hand.record == coach.hand.record:
                each.coach = coach
