"""This module has the facts by which a Differenzler player judges nine cards before predicting.

The rule of thumb is that of the course: the trumps' points twice, and 11 for each other Ace.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import Step
from cardtable.games.jass.cards import ACE, EIGHT, POINTS, cards_in, rank_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.base import JassFact, real_hand
from cardtable.games.jass.deduction.knowledge import Knowledge


def _side_cards(k: Knowledge, hand: int, ranks: range) -> int:
    return sum(1 << card for card in cards_in(hand & ~k.trumps) if rank_of(card) in ranks)


@dataclass(frozen=True)
class TrumpPoints(JassFact):
    """Says what the hand's trumps count, and what the rule of thumb makes of that."""

    @property
    def points(self) -> int:
        """Return what they count."""
        return sum(map(self.k.points, self.k.held(self.k.contract)))

    def is_known(self) -> bool:
        return True

    def holds(self, state: Any) -> bool:
        trumps = cards_in(real_hand(state, self.k.seat) & self.k.trumps)
        return bool(POINTS[state.contract[0], trumps].sum() == self.points)

    def step(self) -> Step:
        k = self.k
        if not k.hand & k.trumps:
            clue = phrases.says(k.seat, "you have no trump", "{name} has no trump")
            so = phrases.say("so no trick is sure")
            return Step(phrases.deduction(clue, so), evidence=[k.hand_group(k.hand)])
        clue = phrases.says(
            k.seat,
            "you hold {points} points in trumps",
            "{name} holds {points} points in trumps",
            points=self.points,
        )
        so = phrases.say("which the rule of thumb doubles to {points}", points=2 * self.points)
        if not self.points:
            clue = phrases.says(
                k.seat, "you hold no points in trumps", "{name} holds no points in trumps"
            )
            so = phrases.say("so the rule of thumb counts nothing there")
        return Step(phrases.deduction(clue, so), evidence=[k.hand_group(k.trumps)])


@dataclass(frozen=True)
class SideAces(JassFact):
    """Says how many Aces the hand has beside its trumps."""

    @property
    def aces(self) -> int:
        """Return their mask."""
        return _side_cards(self.k, self.k.hand, range(ACE, ACE + 1))

    def is_known(self) -> bool:
        return True

    def holds(self, state: Any) -> bool:
        return _side_cards(self.k, real_hand(state, self.k.seat), range(ACE, ACE + 1)) == self.aces

    def step(self) -> Step:
        k, count = self.k, self.aces.bit_count()
        clue = phrases.say("the side suits have no Ace")
        so = phrases.say("so they promise little")
        if count:
            clue = phrases.say("the side suits have one Ace")
            so = phrases.say("which is worth about {points} points", points=11 * count)
        if count > 1:
            clue = phrases.say("the side suits have {count} Aces", count=phrases.number(count))
            so = phrases.say("which are worth about {points} points", points=11 * count)
        return Step(phrases.deduction(clue, so), evidence=[k.hand_group(~k.trumps, self.aces)])


def rule_of_thumb(k: Knowledge) -> int:
    """Return the prediction that the rule of thumb gives."""
    return 2 * TrumpPoints(k).points + 11 * SideAces(k).aces.bit_count()


@dataclass(frozen=True)
class LongTrumps(JassFact):
    """Says that the hand has more than its share of the nine trumps."""

    def is_known(self) -> bool:
        return (self.k.hand & self.k.trumps).bit_count() >= 3

    def holds(self, state: Any) -> bool:
        return (real_hand(state, self.k.seat) & self.k.trumps).bit_count() >= 3

    def step(self) -> Step:
        k = self.k
        count = phrases.number((k.hand & k.trumps).bit_count())
        clue = phrases.say("{count} of the nine trumps are in this hand", count=count)
        so = phrases.say("so even the small ones can take tricks")
        return Step(phrases.deduction(clue, so), evidence=k.count_groups(k.contract, k.hand))


@dataclass(frozen=True)
class LowCards(JassFact):
    """Says that the hand has many Sixes, Sevens and Eights beside its trumps, or hardly any."""

    are_many: bool

    @property
    def low(self) -> int:
        """Return their mask."""
        return _side_cards(self.k, self.k.hand, range(EIGHT + 1))

    def is_known(self) -> bool:
        return self.low.bit_count() >= 3 if self.are_many else self.low.bit_count() <= 1

    def holds(self, state: Any) -> bool:
        return _side_cards(self.k, real_hand(state, self.k.seat), range(EIGHT + 1)) == self.low

    def step(self) -> Step:
        k, count = self.k, phrases.number(self.low.bit_count())
        clue = phrases.say("at most one side card is below a Nine")
        so = phrases.say("so it is hard to stay out of tricks")
        if self.are_many:
            clue = phrases.say("{count} side cards are below a Nine", count=count)
            so = phrases.say("so it is easy to stay out of tricks")
        return Step(phrases.deduction(clue, so), evidence=[k.hand_group(~k.trumps, self.low)])
