"""This module has the facts about the seat's own cards, which hold in any Jass.

A card is *out* if another seat still holds it. The direction turns in Slalom and Guschti, so that
the other end of a suit wins.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import Step
from cardtable.games.jass import calls
from cardtable.games.jass.cards import ABOVE, POINTS, suit_mask, suit_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.base import JassFact, real_hand, really_out


@dataclass(frozen=True)
class Worth(JassFact):
    """Says that one of the seat's cards counts more than another."""

    card: int
    cheaper: int

    @property
    def gap(self) -> int:
        """Return how many points more it counts."""
        return self.k.points(self.card) - self.k.points(self.cheaper)

    def is_known(self) -> bool:
        return self.gap > 0

    def holds(self, state: Any) -> bool:
        more, less = POINTS[state.contract[0], [self.card, self.cheaper]]
        return bool(more - less == self.gap)

    def step(self) -> Step:
        k, less = self.k, self.k.points(self.cheaper)
        clue = phrases.say(
            "{card} counts {points} points", card=k.name(self.card), points=k.points(self.card)
        )
        so = phrases.say("and {card} nothing", card=k.name(self.cheaper))
        if less:
            so = phrases.say("and {card} only {points}", card=k.name(self.cheaper), points=less)
        evidence = [k.hand_group(1 << self.card | 1 << self.cheaper, 1 << self.card)]
        return Step(phrases.deduction(clue, so), evidence=evidence)


@dataclass(frozen=True)
class Singleton(JassFact):
    """Says that a card is the hand's last of its suit."""

    card: int

    def is_known(self) -> bool:
        return self.k.held(suit_of(self.card)) == [self.card]

    def holds(self, state: Any) -> bool:
        return real_hand(state, self.k.seat) & suit_mask(suit_of(self.card)) == 1 << self.card

    def step(self) -> Step:
        k = self.k
        clue = phrases.say("{card} is the hand’s last of its suit", card=k.name(self.card))
        so = phrases.say("so after it that suit need not be followed")
        return Step(phrases.deduction(clue, so), evidence=[k.hand_group(k.hand, 1 << self.card)])


@dataclass(frozen=True)
class Guard(JassFact):
    """Says that a card has just enough lower ones beside it to outlast the stronger ones out."""

    card: int

    def is_known(self) -> bool:
        k, held = self.k, self.k.held(suit_of(self.card))
        is_top = held[:1] == [self.card] and not k.turn_ahead
        return is_top and 0 < k.above(self.card).bit_count() == len(held) - 1

    def holds(self, state: Any) -> bool:
        held = real_hand(state, self.k.seat) & suit_mask(suit_of(self.card))
        above = really_out(state) & int(ABOVE[self.k.way, self.card])
        return above.bit_count() == held.bit_count() - 1

    def step(self) -> Step:
        k, suit, above = self.k, suit_of(self.card), self.k.above(self.card)
        card, count = k.name(self.card), phrases.number(above.bit_count())
        if above.bit_count() == 1:
            clue = phrases.say("{card} is still out", card=k.name(above.bit_length() - 1))
            so = phrases.say("so {card} needs one card beside it as a guard", card=card)
        else:
            clue = phrases.say(
                "{count} stronger {suit} are still out", count=count, suit=phrases.suit(suit)
            )
            so = phrases.say("so {card} needs {count} cards as guards", card=card, count=count)
        moves = k.plies_of(int(ABOVE[k.way, self.card]))
        return Step(phrases.deduction(clue, so), moves, k.count_groups(suit, k.hand))


@dataclass(frozen=True)
class Stopper(JassFact):
    """Says that a card is the hand's only winner in a side suit, and which card is next there."""

    card: int

    @property
    def _next(self) -> int:
        return self.k.ranked(self.k.out & suit_mask(suit_of(self.card)))[0]

    def is_known(self) -> bool:
        k, suit = self.k, suit_of(self.card)
        winners = [card for card in k.held(suit) if not k.above(card)]
        is_contested = k.out & suit_mask(suit) and not k.turn_ahead
        return bool(is_contested) and not k.is_trump(self.card) and winners == [self.card]

    def holds(self, state: Any) -> bool:
        theirs = really_out(state)
        left = (theirs | real_hand(state, self.k.seat)) & suit_mask(suit_of(self.card))
        return self.k.ranked(left)[:2] == [self.card, self._next] and theirs >> self._next & 1 == 1

    def step(self) -> Step:
        k, suit = self.k, suit_of(self.card)
        clue = phrases.say(
            "{card} is the hand’s only winner in {suit}",
            card=k.name(self.card),
            suit=phrases.suit(suit),
        )
        so = phrases.say("so once it is played, {card} tops the suit", card=k.name(self._next))
        evidence = k.count_groups(suit, 1 << self.card | 1 << self._next)
        return Step(phrases.deduction(clue, so), evidence=evidence)


@dataclass(frozen=True)
class OtherWinners(JassFact):
    """Says that beside this card the hand has several that top a side suit."""

    card: int

    @property
    def _cards(self) -> list[int]:
        return [card for card in self.k.side_winners if card != self.card]

    def is_known(self) -> bool:
        return len(self._cards) > 1 and not self.k.turn_ahead

    def holds(self, state: Any) -> bool:
        own, theirs = real_hand(state, self.k.seat), really_out(state)
        return all(own >> card & 1 and not ABOVE[self.k.way, card] & theirs for card in self._cards)

    def step(self) -> Step:
        k = self.k
        clue = phrases.say(
            "{count} more cards in the hand top their suits", count=phrases.number(len(self._cards))
        )
        so = phrases.say("and with the lead they can be cashed")
        evidence = [k.hand_group(k.hand, sum(1 << card for card in self._cards))]
        return Step(phrases.deduction(clue, so), evidence=evidence)


@dataclass(frozen=True)
class AfterTheTurn(JassFact):
    """Says that a card will be the best of its suit once the direction turns, or nearly so."""

    card: int

    @property
    def _trick(self) -> int:
        """Return the next trick that goes the other way, counted from 0."""
        return self.k.trick + (self.k.turn_ahead & -self.k.turn_ahead).bit_length()

    @property
    def above(self) -> int:
        """Return how many cards that are out will then beat it."""
        return int(ABOVE[self.k.way ^ 1, self.card] & self.k.out).bit_count()

    def is_known(self) -> bool:
        return bool(self.k.turn_ahead) and self.above <= 2

    def holds(self, state: Any) -> bool:
        way = calls.direction(state.contract, state.turned, self._trick)[0]
        above = int(ABOVE[way, self.card] & really_out(state))
        return bool(way != self.k.way and above.bit_count() == self.above)

    def step(self) -> Step:
        k = self.k
        clue = phrases.say("the direction turns in trick {trick}", trick=self._trick + 1)
        card = k.name(self.card)
        so = (
            phrases.say("and then nobody can beat {card} in its suit", card=card),
            phrases.say("and then just one card beats {card}", card=card),
            phrases.say("and then just two cards beat {card}", card=card),
        )[self.above]
        evidence = k.count_groups(suit_of(self.card), 1 << self.card)
        return Step(
            phrases.deduction(clue, so), k.plies_of(int(ABOVE[k.way ^ 1, self.card])), evidence
        )


@dataclass(frozen=True)
class Choice(JassFact):
    """Says how many of the hand's cards the rules allow in this trick."""

    def is_known(self) -> bool:
        return bool(self.k.legal)

    def holds(self, state: Any) -> bool:
        return all(real_hand(state, self.k.seat) >> card & 1 for card in self.k.legal)

    def step(self) -> Step:
        k, count = self.k, len(self.k.legal)
        if not k.table:
            clue = phrases.says(k.seat, "you have the lead", "{name} has the lead")
        elif k.held(k.led):
            clue = phrases.say("the suit led is {suit}", suit=phrases.suit(k.led))
        else:
            clue = phrases.says(
                k.seat,
                "you can’t follow {suit}",
                "{name} can’t follow {suit}",
                suit=phrases.suit(k.led),
            )
        so = phrases.say("and only one card may be played")
        if count > 1:
            so = phrases.say(
                "and there are {count} cards to choose from", count=phrases.number(count)
            )
        moves = k.plies(4 * k.trick) if k.table else []
        evidence = [k.hand_group(k.hand, sum(1 << card for card in k.legal))]
        return Step(phrases.deduction(clue, so), moves, evidence)
