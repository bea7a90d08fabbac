"""This module has the facts about Schieber's calls: what they count, the melds, and the push.

To push is to leave the call to the partner.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import Step
from cardtable.games.jass.cards import KING, OBENABE, QUEEN, STOECK_POINTS, card_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.base import real_hand
from cardtable.games.jass.partnership.coach.call_facts import named
from cardtable.games.jass.partnership.coach.team_facts import TeamFact
from cardtable.games.jass.partnership.melds import Meld, meld_points, melds_in
from cardtable.language import LazyText


@dataclass(frozen=True)
class CountsMore(TeamFact):
    """Says that one call has a higher multiplier than another."""

    call: int
    other: int

    def is_known(self) -> bool:
        offers = self.k.view.offers[0]
        return bool(offers[self.call] > offers[self.other] > 0)

    def holds(self, state: Any) -> bool:
        return bool(state.offers[0, self.call] > state.offers[0, self.other])

    def step(self) -> Step:
        more, less = self.k.view.offers[0, [self.call, self.other]].tolist()
        clue = phrases.say("{call} counts ×{times}", call=named(self.call), times=more)
        so = phrases.say("and {call} only ×{times}", call=named(self.other), times=less)
        return Step(phrases.deduction(clue, so))


@dataclass(frozen=True)
class AboveTheLowest(TeamFact):
    """Says that a call has a higher multiplier than the lowest."""

    call: int

    @property
    def _other(self) -> int:
        return min(filter(None, self.k.view.offers[0].tolist()))

    def is_known(self) -> bool:
        return bool(self.k.view.offers[0, self.call] != self._other)

    def holds(self, state: Any) -> bool:
        return bool(self._other in state.offers[0] and state.offers[0, self.call] != self._other)

    def _deduction(self) -> phrases.Phrase:
        return phrases.say("while another call may count only ×{times}", times=self._other)

    def step(self) -> Step:
        times = int(self.k.view.offers[0, self.call])
        clue = phrases.say("{call} counts ×{times}", call=named(self.call), times=times)
        return Step(phrases.deduction(clue, self._deduction()))


@dataclass(frozen=True)
class BelowTheHighest(AboveTheLowest):
    """Says that a call has a lower multiplier than the highest."""

    @property
    def _other(self) -> int:
        return int(self.k.view.offers.max())

    def _deduction(self) -> phrases.Phrase:
        return phrases.say("while another call may count ×{times}", times=self._other)


@dataclass(frozen=True)
class OwnMelds(TeamFact):
    """Says how many points the hand's melds count, if the team gets to score them."""

    @property
    def _melds(self) -> list[Meld]:
        return melds_in(self.k.hand, bool(self.k.view.schieber_melds[0]))

    @property
    def points(self) -> int:
        """Return those points, unmultiplied."""
        return sum(meld.points for meld in self._melds)

    def is_known(self) -> bool:
        return bool(self.k.view.melds_on[0] and self._melds)

    def holds(self, state: Any) -> bool:
        points = meld_points(state.hands, state.schieber_melds)[0, self.k.seat]
        return bool(state.melds_on[0] and points == self.points)

    def step(self) -> Step:
        clue = phrases.say("the hand has {points} points in melds", points=self.points)
        so = phrases.say("and if they score, the call multiplies them too")
        cards = sum({1 << card for meld in self._melds for card in meld.cards})
        return Step(phrases.deduction(clue, so), evidence=[self.k.group(cards, LazyText("meld"))])


@dataclass(frozen=True)
class Stoeck(TeamFact):
    """Says that the hand has the king and the queen of a call's trumps, which score as Stöck."""

    call: int

    @property
    def _pair(self) -> int:
        return 1 << card_of(self.call, KING) | 1 << card_of(self.call, QUEEN)

    def is_known(self) -> bool:
        is_paid = 0 <= self.call < OBENABE and self.k.view.stoeck_on[0]
        return bool(is_paid and not self._pair & ~self.k.hand)

    def holds(self, state: Any) -> bool:
        return bool(state.stoeck_on[0]) and not self._pair & ~real_hand(state, self.k.seat)

    def step(self) -> Step:
        clue = phrases.say("in {call} the hand has Stöck", call=named(self.call))
        so = phrases.say("and that brings {points} more points", points=STOECK_POINTS)
        return Step(phrases.deduction(clue, so), evidence=[self.k.hand_group(self._pair)])


@dataclass(frozen=True)
class MayPush(TeamFact):
    """Says that the call can still be left to the partner."""

    def is_known(self) -> bool:
        return not self.k.view.pushed[0]

    def holds(self, state: Any) -> bool:
        return not state.pushed[0]

    def step(self) -> Step:
        seat = self.k.partner
        clue = phrases.says(seat, "you have not been asked yet", "{name} has not been asked yet")
        so = phrases.say("and that hand may have a better call")
        return Step(phrases.deduction(clue, so), seat=seat)


@dataclass(frozen=True)
class Pushed(TeamFact):
    """Says that the partner has pushed, so that the seat must call."""

    def is_known(self) -> bool:
        return bool(self.k.view.pushed[0])

    def holds(self, state: Any) -> bool:
        return bool(state.pushed[0] and state.first[0] == self.k.partner)

    def step(self) -> Step:
        seat = self.k.partner
        clue = phrases.says(seat, "you pushed", "{name} pushed")
        so = phrases.say("so the call has to be made from this hand")
        return Step(phrases.deduction(clue, so), [0], seat=seat, tag=LazyText("Has pushed"))
