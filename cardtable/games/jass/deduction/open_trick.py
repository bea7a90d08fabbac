"""This module has the facts about the trick on the table, which hold in any Jass."""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import Step
from cardtable.games.jass.cards import POINTS, suit_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.base import JassFact, real_hand
from cardtable.games.jass.deduction.hidden_cards import Melded
from cardtable.games.jass.deduction.knowledge import LIKELY
from cardtable.language import LazyText


@dataclass(frozen=True)
class Taking(JassFact):
    """Says who is winning the open trick, and how many points it holds."""

    def is_known(self) -> bool:
        return bool(self.k.table)

    def holds(self, state: Any) -> bool:
        k = self.k
        has_top = state.played[0, k.taker] >> k.top & 1
        return bool(has_top and POINTS[state.contract[0], k.table].sum() == k.pot)

    def step(self) -> Step:
        k, index = self.k, self.k.plays.index(self.k.top)
        clue = phrases.says(
            k.taker, "you are ahead with {card}", "{name} is ahead with {card}", card=k.name(k.top)
        )
        so = phrases.say("and the trick holds no points yet")
        if k.pot:
            so = phrases.say("and the trick holds {points} points", points=k.pot)
        moves = k.plies(*range(index & ~3, len(k.plays)))
        return Step(phrases.deduction(clue, so), moves, [k.trick_group(index)], k.taker)


@dataclass(frozen=True)
class PlaysLast(JassFact):
    """Says that the seat plays the trick's last card, and whether this card would take it."""

    card: int

    def is_known(self) -> bool:
        return not self.k.behind

    def holds(self, state: Any) -> bool:
        return bool(state.played_count[0] % 4 == 3)

    def step(self) -> Step:
        k = self.k
        clue = phrases.says(k.seat, "you play last", "{name} plays last")
        so = phrases.say("so {card} is sure to take the trick", card=k.name(self.card))
        if not k.beats(self.card):
            so = phrases.says(
                k.taker,
                "so the trick can be left to you",
                "so the trick can be left to {name}",
            )
        return Step(phrases.deduction(clue, so), evidence=[k.hand_group(1 << self.card)])


@dataclass(frozen=True)
class Threat(JassFact):
    """Says that a seat which is still to play may take the trick after this card."""

    seat: int
    card: int

    @property
    def cards(self) -> int:
        """Return the mask of the cards that would, leaving out trumps if one of the suit can."""
        k = self.k
        cards = k.beating(self.card) & k.possible[self.seat]
        return cards & ~k.trumps or cards

    @property
    def _top(self) -> int:
        return self.card if self.k.beats(self.card) else self.k.top

    @property
    def _is_cut(self) -> bool:
        return bool(self.cards & self.k.trumps) and not self.k.is_trump(self._top)

    @property
    def _chance(self) -> float:
        """Return the chance that the sentence claims, which is none for a trump on a side card."""
        return 0 if self._is_cut else self.k.chance(self.seat, self.cards)

    def is_known(self) -> bool:
        return self.seat in self.k.behind and bool(self.cards)

    @property
    def certain(self) -> bool:
        return not LIKELY <= self._chance < 1

    def holds(self, state: Any) -> bool:
        has_played = state.played[0, self.seat].bit_count() > state.played_count[0] // 4
        has_one = real_hand(state, self.seat) & self.cards != 0
        return not has_played and (self._chance < LIKELY or has_one)

    def step(self) -> Step:
        k, seat = self.k, self.seat
        card = k.name(self._top)
        clue = phrases.says(seat, "you are still to play", "{name} is still to play")
        tag = LazyText("Still to play")
        if not self._is_cut and (shown := self.cards & k.shown[seat]):
            top = k.ranked(shown)[0]
            so = phrases.say(
                "and that hand’s meld showed {shown}, which beats {card}",
                shown=k.name(top),
                card=card,
            )
            meld = Melded(k, seat, top).step()
            return Step(phrases.deduction(clue, so), meld.moves, meld.evidence, seat, tag)
        if self._is_cut:
            so = phrases.say("so {card} may yet be trumped", card=card)
        elif self._chance == 1:
            so = phrases.say("and that hand has a card that beats {card}", card=card)
        elif self._chance >= LIKELY:
            so = phrases.say("and that hand can likely beat {card}", card=card)
        else:
            so = phrases.say("so {card} may yet be beaten", card=card)
        evidence = [k.group(self.cards, LazyText("still out"))]
        return Step(phrases.deduction(clue, so), (), evidence, seat, tag)


@dataclass(frozen=True)
class TrumpThreat(Threat):
    """Says that a seat which is still to play may trump the trick after this card."""

    @property
    def cards(self) -> int:
        return self.k.beating(self.card) & self.k.possible[self.seat] & self.k.trumps


@dataclass(frozen=True)
class NoThreat(JassFact):
    """Says that a seat which is still to play can't take the trick after this card."""

    seat: int
    card: int

    def is_known(self) -> bool:
        k = self.k
        return self.seat in k.behind and not k.beating(self.card) & k.possible[self.seat]

    def holds(self, state: Any) -> bool:
        return not real_hand(state, self.seat) & self.k.beating(self.card)

    def step(self) -> Step:
        k, seat = self.k, self.seat
        top = self.card if k.beats(self.card) else k.top
        clue = phrases.says(seat, "you are still to play", "{name} is still to play")
        so = phrases.say("but nothing in that hand can beat {card}", card=k.name(top))
        moves = k.plies_of(k.beating(self.card))
        return Step(
            phrases.deduction(clue, so), moves, k.count_groups(suit_of(top), 1 << top), seat
        )
