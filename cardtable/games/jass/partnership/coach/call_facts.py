"""This module has the facts about what a hand offers for a call, in a Jass of two teams.

The Puur and the Nell are the jack and the nine of trumps, the two highest. Slalom and Guschti have
no trumps, and in them each end of a suit wins some tricks.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import CardGroup, Step
from cardtable.games.jass.calls import SLALOM
from cardtable.games.jass.cards import (
    ABOVE,
    ACE,
    JACK,
    NINE,
    OBENABE,
    STRENGTHS,
    UNDENUFE,
    card_of,
    cards_in,
    suit_mask,
)
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.base import JassFact, real_hand
from cardtable.games.jass.deduction.knowledge import Knowledge
from cardtable.games.jass.telling.words import call_name
from cardtable.language import LazyText


def named(call: int) -> phrases.Phrase:
    """Return a call's name."""
    return lambda viewer: call_name(viewer, call)


@dataclass(frozen=True)
class TrumpHolding(JassFact):
    """Says how many trumps the hand would have, and whether it has the Puur and the Nell."""

    suit: int

    @property
    def length(self) -> int:
        """Return the number of those trumps."""
        return len(self.k.held(self.suit))

    @property
    def tops(self) -> tuple[bool, bool]:
        """Return whether the hand has the Puur, and whether it has the Nell."""
        held = self.k.held(self.suit)
        return card_of(self.suit, JACK) in held, card_of(self.suit, NINE) in held

    @property
    def strength(self) -> float:
        """Return about how many tricks those trumps take."""
        has_ace = self.k.hand >> card_of(self.suit, ACE) & 1
        return 0.75 * self.length + 1.5 * self.tops[0] + self.tops[1] + 0.3 * has_ace - 1

    def is_known(self) -> bool:
        return self.suit < OBENABE

    def holds(self, state: Any) -> bool:
        cards = cards_in(real_hand(state, self.k.seat) & suit_mask(self.suit))
        ranks = [card % 9 for card in cards]
        return (len(cards), JACK in ranks, NINE in ranks) == (self.length, *self.tops)

    def step(self) -> Step:
        k, suit = self.k, phrases.suit(self.suit)
        clue = phrases.says(
            k.seat,
            "you hold {count} {suit}",
            "{name} holds {count} {suit}",
            count=phrases.number(self.length),
            suit=suit,
        )
        so = {
            (True, True): phrases.say("with the Puur and the Nell"),
            (True, False): phrases.say("with the Puur"),
            (False, True): phrases.say("with the Nell but not the Puur"),
            (False, False): phrases.say("with neither Puur nor Nell"),
        }[self.tops]
        if self.length < 2:
            clue = phrases.say("the hand has next to nothing in {suit}", suit=suit)
            so = phrases.say("so the others would hold the trumps")
        cards = sorted(k.held(self.suit), key=lambda card: -STRENGTHS[self.suit, card])
        ringed = range(sum(self.tops))
        evidence = [CardGroup(cards, LazyText("in hand"), ringed=ringed)] if cards else []
        return Step(phrases.deduction(clue, so), evidence=evidence)


@dataclass(frozen=True)
class SureWinners(JassFact):
    """Says how many cards nobody could beat under a call without trumps, and how many come near."""

    call: int

    @property
    def _ways(self) -> tuple[int, ...]:
        return (self.call,) if self.call < SLALOM else (OBENABE, UNDENUFE)

    @property
    def winners(self) -> list[int]:
        """Return the cards whose betters are all in the hand too."""
        hand = self.k.hand
        return [c for c in cards_in(hand) if any(not ABOVE[way, c] & ~hand for way in self._ways)]

    @property
    def high(self) -> list[int]:
        """Return the winners, and the other cards that are among the three best of their suits."""
        near = [
            c for c in cards_in(self.k.hand) if self.call < SLALOM and STRENGTHS[self.call, c] > 5
        ]
        return sorted({*near, *self.winners})

    @property
    def long_suit(self) -> int | None:
        """Return the longest suit whose lower cards may win once the other seats have run out."""
        held = {suit: self.k.held(suit) for suit in range(4)}
        sure = {suit: len({*held[suit]} & {*self.winners}) for suit in held}
        # Four cards need two winners, which may draw the five that are out.
        long = [s for s in held if sure[s] < len(held[s]) >= (4 if sure[s] > 1 else 5)]
        return max(long, key=lambda s: len(held[s])) if long and self.call < SLALOM else None

    @property
    def strength(self) -> float:
        """Return about how many tricks the hand takes."""
        return (len(self.winners) + len(self.high)) / 2

    def is_known(self) -> bool:
        return self.call >= OBENABE

    def holds(self, state: Any) -> bool:
        theirs = sum(real_hand(state, seat) for seat in self.k.others)
        safe = [
            card
            for card in cards_in(real_hand(state, self.k.seat))
            if not all(ABOVE[way, card] & theirs for way in self._ways)
        ]
        return safe == self.winners

    def step(self) -> Step:
        call, sure, near = named(self.call), len(self.winners), len(self.high) - len(self.winners)
        if sure > 1:
            count = phrases.number(sure)
            clue = phrases.say(
                "in {call} the hand has {count} sure winners", call=call, count=count
            )
        elif sure:
            clue = phrases.say("in {call} the hand has one sure winner", call=call)
        else:
            clue = phrases.say("in {call} the hand has no sure winner", call=call)
        ringed = sum(1 << card for card in self.high)
        if self.call >= SLALOM:
            so = phrases.say("counting both ends of the suits")
        elif (suit := self.long_suit) is not None:
            ringed |= suit_mask(suit)
            so = phrases.say(
                "and a long suit of {count} {suit} may take more tricks",
                count=phrases.number(len(self.k.held(suit))),
                suit=phrases.suit(suit),
            )
        elif near > 1 and not sure:
            count = phrases.number(near)
            so = phrases.say(
                "and {count} cards must wait until stronger ones have gone", count=count
            )
        elif near == 1 and not sure:
            so = phrases.say("and its best card must wait until stronger ones have gone")
        elif near > 1:
            count = phrases.number(near)
            so = phrases.say(
                "and {count} more cards are among the top three of their suit",
                count=count,
            )
        elif near:
            so = phrases.say("and one more card is among the top three of its suit")
        else:
            so = phrases.say("and the rest is below the top three of each suit")
        evidence = [self.k.hand_group(self.k.hand, ringed)]
        return Step(phrases.deduction(clue, so), evidence=evidence)


@dataclass(frozen=True)
class SideAces(JassFact):
    """Says how many aces the hand has outside a suit of trumps."""

    suit: int

    @property
    def aces(self) -> int:
        """Return their mask."""
        return self.k.hand & sum(1 << card_of(suit, ACE) for suit in range(4) if suit != self.suit)

    def is_known(self) -> bool:
        return self.suit < OBENABE

    def holds(self, state: Any) -> bool:
        side_cards = cards_in(real_hand(state, self.k.seat) & ~suit_mask(self.suit))
        return [card for card in side_cards if card % 9 == ACE] == cards_in(self.aces)

    def step(self) -> Step:
        count, suit = self.aces.bit_count(), phrases.suit(self.suit)
        so = phrases.say("which can take more tricks once trumps are drawn")
        if count > 1:
            clue = phrases.say(
                "beside {suit} the hand has {count} Aces", suit=suit, count=phrases.number(count)
            )
        elif count:
            clue = phrases.say("beside {suit} the hand has an Ace", suit=suit)
            so = phrases.say("which can take a trick once trumps are drawn")
        else:
            clue = phrases.say("beside {suit} the hand has no Ace", suit=suit)
            so = phrases.say("so much depends on the trumps")
        evidence = [self.k.hand_group(~suit_mask(self.suit), self.aces)]
        return Step(phrases.deduction(clue, so), evidence=evidence)


def holding(k: Knowledge, call: int) -> TrumpHolding | SureWinners:
    """Return the fact about what the hand offers for that call."""
    return TrumpHolding(k, call) if call < OBENABE else SureWinners(k, call)


def some_aces(k: Knowledge, call: int) -> SideAces | None:
    """Return the fact about the aces beside that call's trumps, or None if it has none."""
    aces = SideAces.find(k, call)
    return aces if aces and aces.aces else None


def call_meaning(call: int) -> tuple[phrases.Phrase, phrases.Phrase]:
    """Return a sentence on what a call relies on, and one on how it is meant to be played."""
    if call < OBENABE:
        return (
            phrases.say("{call} relies on the hand’s trumps.", call=named(call)),
            phrases.say("Trumps can draw the other side’s, or cut its winners."),
        )
    return (
        phrases.say("{call} relies on the hand’s best cards.", call=named(call)),
        phrases.say("Nobody can trump, so the side with the lead cashes its winners."),
    )
