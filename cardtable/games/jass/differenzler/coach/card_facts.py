"""This module has the facts by which a Differenzler player steers towards the predicted points.

A card is *out* if another seat still holds it.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import Step
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import ABOVE, POINTS, suit_mask, suit_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.base import JassFact, real_hand, really_out
from cardtable.games.jass.differenzler.coach.knowledge import OwnKnowledge


@dataclass(frozen=True)
class OwnFact(JassFact):
    """Says something for which the seat's own prediction may matter."""

    k: OwnKnowledge


@dataclass(frozen=True)
class Need(OwnFact):
    """Says how the points taken stand to the prediction."""

    def is_known(self) -> bool:
        return self.k.prediction >= 0

    def holds(self, state: Any) -> bool:
        return bool((state.predictions - state.card_points)[0, self.k.seat] == self.k.need)

    def step(self) -> Step:
        k = self.k
        clue = phrases.says(
            k.seat,
            "you predicted {prediction} and have {taken}",
            "{name} predicted {prediction} and has {taken}",
            prediction=k.prediction,
            taken=k.taken,
        )
        if not k.taken:
            clue = phrases.says(
                k.seat,
                "you predicted {prediction} and have no points yet",
                "{name} predicted {prediction} and has no points yet",
                prediction=k.prediction,
            )
        if k.need <= 0:
            so = phrases.say("so every further point is one too many")
        elif k.need == 1:
            so = phrases.say("so one point is missing")
        elif k.taken:
            so = phrases.say("so {need} points are missing", need=k.need)
        else:
            so = phrases.say("so all {need} are still to be taken", need=k.need)
        return Step(phrases.deduction(clue, so), [k.prediction_ply], [k.hand_group(k.hand)])


@dataclass(frozen=True)
class TrickWorth(OwnFact):
    """Says what the open trick brings if this card takes it, beside the points that are missing."""

    card: int

    @property
    def points(self) -> int:
        """Return the least that it brings."""
        return self.k.pot + self.k.points(self.card)

    def is_known(self) -> bool:
        return self.k.beats(self.card) and (self.points > 0 or not self.k.behind)

    def holds(self, state: Any) -> bool:
        return bool(state.pot[0] + POINTS[state.contract[0], self.card] == self.points)

    def step(self) -> Step:
        k, points = self.k, self.points
        words = {"card": k.name(self.card), "points": points}
        if k.behind:
            clue = phrases.say("if {card} wins, the trick brings at least {points} points", **words)
        elif points:
            clue = phrases.say("{card} takes the trick with its {points} points", **words)
        else:
            clue = phrases.say("{card} takes a trick without points", **words)
        if not points:
            so = phrases.say("which changes nothing")
        elif k.need <= 0:
            so = phrases.say("and none of them is wanted")
        elif points > k.need:
            so = phrases.say("which is {more} more than needed", more=points - k.need)
        elif points == k.need:
            so = phrases.say("which is just what is needed")
        else:
            so = phrases.say("which is still within the prediction")
        table = [k.trick_group(k.plays.index(k.top))] if k.table else []
        moves = k.plies(*range(4 * k.trick, len(k.plays)))
        return Step(phrases.deduction(clue, so), moves, [*table, k.hand_group(1 << self.card)])


@dataclass(frozen=True)
class InTheTrick(OwnFact):
    """Says whether a card would beat the best one on the table."""

    card: int

    def is_known(self) -> bool:
        return bool(self.k.table)

    def holds(self, state: Any) -> bool:
        _after, is_ahead = tricks.add_card(state.situation[0], self.card)  # type: ignore[arg-type]
        return bool(is_ahead) == self.k.beats(self.card)

    def step(self) -> Step:
        k, index = self.k, self.k.plays.index(self.k.top)
        words = {"card": k.name(self.card), "top": k.name(k.top)}
        clue = phrases.say("{top} is ahead in this trick", **words)
        if not k.beats(self.card):
            so = phrases.say("so {card} can’t take it", **words)
        elif not k.behind:
            so = phrases.say("and {card} is sure to take it", **words)
        elif k.is_trump(self.card) and not k.is_trump(k.top):
            so = phrases.say("and {card} would trump it", **words)
        else:
            so = phrases.say("and {card} would go above that", **words)
        evidence = [k.trick_group(index), k.hand_group(1 << self.card)]
        return Step(phrases.deduction(clue, so), k.plies(index), evidence)


@dataclass(frozen=True)
class Standing(OwnFact):
    """Says how many of its suit's cards that are out a card beats, where some beat it."""

    card: int

    def is_known(self) -> bool:
        return bool(self.k.above(self.card))

    @property
    def _suit(self) -> int:
        return suit_mask(suit_of(self.card))

    def holds(self, state: Any) -> bool:
        lower = really_out(state) & self._suit & ~int(ABOVE[state.contract[0], self.card])
        return lower == self.k.below(self.card)

    def step(self) -> Step:
        k, lower = self.k, self.k.below(self.card)
        words = {"card": k.name(self.card), "total": (k.out & self._suit).bit_count()}
        clue = phrases.say(
            "{card} beats {count} of the {total} cards out in its suit",
            count=lower.bit_count(),
            **words,
        )
        if not lower:
            clue = phrases.say("{card} beats none of the {total} cards out in its suit", **words)
            if words["total"] == 1:
                clue = phrases.say("{card} is below the last card out in its suit", **words)
            so = phrases.say("so whoever follows suit goes higher")
        elif k.power(self.card) % 1 >= 0.5:
            so = phrases.say("so that card may well take a trick")
        else:
            so = phrases.say("so most of them are higher")
        evidence = k.count_groups(suit_of(self.card), 1 << self.card)
        return Step(phrases.deduction(clue, so), k.plies_of(self._suit), evidence)


@dataclass(frozen=True)
class IsTrump(OwnFact):
    """Says that a card is a trump, which beats every side card."""

    card: int

    def is_known(self) -> bool:
        return self.k.is_trump(self.card)

    def holds(self, state: Any) -> bool:
        return bool(suit_of(self.card) == state.contract[0])

    def step(self) -> Step:
        k = self.k
        clue = phrases.say("{card} is a trump", card=k.name(self.card))
        so = phrases.say("so that card beats every side card")
        evidence = k.count_groups(k.contract, 1 << self.card)
        return Step(phrases.deduction(clue, so), evidence=evidence)


@dataclass(frozen=True)
class SureTrumps(OwnFact):
    """Says that the hand has trumps beside this card that nobody can beat, and what they count."""

    without: int

    @property
    def cards(self) -> list[int]:
        """Return those trumps."""
        k = self.k
        trumps = (card for card in k.winners(self.without) if k.is_trump(card))
        return [card for card in trumps if not k.above(card) and k.beats(card)]

    @property
    def points(self) -> int:
        """Return what they count."""
        return sum(map(self.k.points, self.cards))

    def is_known(self) -> bool:
        return self.points > 0

    def holds(self, state: Any) -> bool:
        return not any(really_out(state) & ABOVE[state.contract[0], card] for card in self.cards)

    def step(self) -> Step:
        k, cards = self.k, self.cards
        clue = phrases.say("{card} can’t lose a trick", card=k.name(cards[0]))
        if len(cards) > 1:
            count = phrases.number(len(cards))
            clue = phrases.say("{count} trumps in hand can’t lose a trick", count=count)
        so = phrases.say("so at least {points} more points will come anyway", points=self.points)
        evidence = k.count_groups(k.contract, sum(1 << card for card in cards))
        moves = k.plies_of(int(ABOVE[k.contract, min(cards, key=k.strength)]))
        return Step(phrases.deduction(clue, so), moves, evidence)


@dataclass(frozen=True)
class Reserve(OwnFact):
    """Says which trumps, and highest cards left of a suit, the hand has beside this card."""

    without: int

    @property
    def cards(self) -> list[int]:
        """Return those cards."""
        return self.k.winners(self.without)

    def is_known(self) -> bool:
        return bool(self.cards)

    def holds(self, state: Any) -> bool:
        hand, out = real_hand(state, self.k.seat), really_out(state)
        sides = [card for card in self.cards if suit_of(card) != state.contract[0]]
        are_highest = not any(out & ABOVE[state.contract[0], card] for card in sides)
        return are_highest and all(hand >> card & 1 for card in self.cards)

    def step(self) -> Step:
        k, cards = self.k, self.cards
        clue = phrases.say("{card} is still in hand", card=k.name(cards[0]))
        if len(cards) > 1:
            count = phrases.number(len(cards))
            clue = phrases.say("{count} trumps or top cards are still in hand", count=count)
        so = phrases.say("so later tricks can bring points as well")
        ringed = sum(1 << card for card in cards)
        return Step(phrases.deduction(clue, so), evidence=[k.hand_group(k.hand, ringed)])
