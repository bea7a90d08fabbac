"""This module has the facts about the other seats' cards, which hold in any Jass.

A card is *out* if another seat still holds it. The Puur is the jack of trumps, which its holder
never has to play to a lead of trumps.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import Step
from cardtable.games.jass.cards import ABOVE, suit_mask, suit_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.base import JassFact, real_hand, really_out
from cardtable.games.jass.deduction.knowledge import LIKELY, Knowledge
from cardtable.language import LazyText


@dataclass(frozen=True)
class Void(JassFact):
    """Says that a seat has failed to follow a suit, and so has none of it, or only the Puur."""

    seat: int
    suit: int

    @property
    def _discards(self) -> list[int]:
        return [at for at in self.k.discards(self.seat) if self.k.suit_led(at) == self.suit]

    @property
    def left(self) -> int:
        """Return the mask of the suit's cards that the seat can still hold."""
        return self.k.possible[self.seat] & suit_mask(self.suit)

    def is_known(self) -> bool:
        return self.seat != self.k.seat and bool(self._discards) and not self.left & ~self.k.puur

    def holds(self, state: Any) -> bool:
        allowed = self.k.puur if self.left else 0
        return not real_hand(state, self.seat) & suit_mask(self.suit) & ~allowed

    def step(self) -> Step:
        k, index, suit = self.k, self._discards[0], phrases.suit(self.suit)
        clue = phrases.says(
            self.seat,
            "you did not follow {suit} in trick {trick}",
            "{name} did not follow {suit} in trick {trick}",
            suit=suit,
            trick=index // 4 + 1,
        )
        if self.left:
            so = phrases.say("so that hand has no trump, unless it is the Puur")
            tag = LazyText("At most the Puur")
        elif self.suit == k.contract:
            so = phrases.says(self.seat, "so you have no trumps", "so {name} has no trumps")
            tag = LazyText("No trumps")
        else:
            so = phrases.says(self.seat, "so you have none left", "so {name} has none left")
            tag = LazyText("No {suit}", suit=suit)
        moves = k.plies(index & ~3, index)
        return Step(phrases.deduction(clue, so), moves, [k.trick_group(index)], self.seat, tag)


@dataclass(frozen=True)
class Melded(JassFact):
    """Says that another seat showed a card in a meld, and still holds it."""

    seat: int
    card: int

    def is_known(self) -> bool:
        return bool((self.k.shown[self.seat] & self.k.out) >> self.card & 1)

    def holds(self, state: Any) -> bool:
        return bool(real_hand(state, self.seat) >> self.card & 1)

    def _deduction(self) -> phrases.Phrase:
        seat = self.seat
        return phrases.says(seat, "so you still hold that card", "so {name} still holds that card")

    def step(self) -> Step:
        k, seat, so = self.k, self.seat, self._deduction()
        clue = phrases.says(
            seat,
            "you showed {card} in a meld",
            "{name} showed {card} in a meld",
            card=k.name(self.card),
        )
        meld = k.shown[seat] & suit_mask(suit_of(self.card))
        evidence = [k.group(meld, LazyText("meld"), 1 << self.card)]
        tag = LazyText("Holds {card}", card=k.name(self.card))
        # A meld is announced with the seat's first card.
        return Step(
            phrases.deduction(clue, so), k.plies(k.players.index(seat)), evidence, seat, tag
        )


@dataclass(frozen=True)
class MeldedAbove(Melded):
    """Says that a card which another seat showed in a meld beats one of the seat's own."""

    own: int

    def is_known(self) -> bool:
        return super().is_known() and bool(self.k.above(self.own) >> self.card & 1)

    def _deduction(self) -> phrases.Phrase:
        return phrases.say("so {card} can be beaten", card=self.k.name(self.own))


@dataclass(frozen=True)
class Placed(JassFact):
    """Says that only one other seat can hold a card, although it never showed it."""

    seat: int
    card: int

    def is_known(self) -> bool:
        k = self.k
        holders = [seat for seat in k.others if k.possible[seat] >> self.card & 1]
        return holders == [self.seat] and not k.shown[self.seat] >> self.card & 1

    def holds(self, state: Any) -> bool:
        return bool(real_hand(state, self.seat) >> self.card & 1)

    def step(self) -> Step:
        k, seat, suit = self.k, self.seat, suit_of(self.card)
        rest = [each for each in k.others if each != seat]
        voids = [at for each in rest for at in k.discards(each) if k.suit_led(at) == suit]
        melds = [k.players.index(each) for each in rest if k.shown[each]]
        clue = phrases.say("the play so far leaves one place for {card}", card=k.name(self.card))
        if melds:
            clue = phrases.say(
                "the melds and the play leave one place for {card}", card=k.name(self.card)
            )
        so = phrases.says(seat, "so you must hold that card", "so {name} must hold that card")
        tag = LazyText("Holds {card}", card=k.name(self.card))
        evidence = k.count_groups(suit, 1 << self.card)
        return Step(
            phrases.deduction(clue, so), k.plies(*sorted({*voids, *melds})), evidence, seat, tag
        )


def holder(k: Knowledge, seat: int, card: int) -> Melded | Placed | None:
    """Return the fact that another seat surely holds the card, or None."""
    return Melded.find(k, seat, card) or Placed.find(k, seat, card)


@dataclass(frozen=True)
class Count(JassFact):
    """Says how many cards of a suit are out, beside how many the seat holds."""

    suit: int

    @property
    def out(self) -> int:
        """Return the mask of the suit's cards that are out."""
        return self.k.out & suit_mask(self.suit)

    def is_known(self) -> bool:
        return self.suit < 4

    def holds(self, state: Any) -> bool:
        return really_out(state) & suit_mask(self.suit) == self.out

    def _clue(self) -> phrases.Phrase:
        count = self.out.bit_count()
        words = {"count": phrases.number(count), "suit": phrases.suit(self.suit)}
        if self.suit == self.k.contract:
            if count > 1:
                return phrases.say("{count} trumps are still out", **words)
            if count:
                return phrases.say("one trump is still out")
            return phrases.say("no trump is out any more")
        if count > 1:
            return phrases.say("{count} {suit} are still out", **words)
        if count:
            return phrases.say("one card of {suit} is still out", **words)
        return phrases.say("no {suit} are out any more", **words)

    def _step(self, so: phrases.Phrase, seat: int | None = None, tag: Any = None) -> Step:
        moves = self.k.plies_of(suit_mask(self.suit))
        evidence = self.k.count_groups(self.suit, self.out)
        return Step(phrases.deduction(self._clue(), so), moves, evidence, seat, tag)

    def step(self) -> Step:
        seat, held = self.k.seat, len(self.k.held(self.suit))
        if not self.out and self.suit == self.k.contract:
            return self._step(phrases.say("so nobody else can trump"))
        if not self.out:
            return self._step(phrases.say("so nobody else can follow that suit"))
        if held > 1:
            count = phrases.number(held)
            so = phrases.says(seat, "and you hold {count}", "and {name} holds {count}", count=count)
        elif held:
            so = phrases.says(seat, "and you hold just one", "and {name} holds just one")
        else:
            so = phrases.says(seat, "and you hold none", "and {name} holds none")
        return self._step(so)


@dataclass(frozen=True)
class Scarce(Count):
    """Says that so few cards of a side suit are out that another seat may have none."""

    def is_known(self) -> bool:
        return self.suit != self.k.contract and self.out.bit_count() <= 5

    def step(self) -> Step:
        if not self.out:
            return super().step()
        if self.out.bit_count() < 3:
            return self._step(phrases.say("so somebody can’t follow that suit"))
        return self._step(phrases.say("so somebody may have none"))


@dataclass(frozen=True)
class SoleHolder(Count):
    """Says that one seat holds all of a suit's cards that are out."""

    seat: int

    def is_known(self) -> bool:
        rest = (self.k.possible[each] for each in self.k.others if each != self.seat)
        return super().is_known() and bool(self.out) and not any(each & self.out for each in rest)

    def holds(self, state: Any) -> bool:
        return super().holds(state) and not self.out & ~real_hand(state, self.seat)

    def step(self) -> Step:
        seat = self.seat
        so = phrases.says(seat, "and only you can have any", "and only {name} can have any")
        if self.suit == self.k.contract:
            return self._step(so, seat, LazyText("Has the other trumps"))
        return self._step(so, seat, LazyText("Has the other {suit}", suit=phrases.suit(self.suit)))


@dataclass(frozen=True)
class MayHold(Count):
    """Says that another seat can hold a card of a suit, and how likely that is."""

    seat: int

    def is_known(self) -> bool:
        return super().is_known() and bool(self.k.possible[self.seat] & self.out)

    @property
    def certain(self) -> bool:
        return not LIKELY <= self.k.chance(self.seat, self.out) < 1

    def holds(self, state: Any) -> bool:
        is_claimed = self.k.chance(self.seat, self.out) >= LIKELY
        return super().holds(state) and (
            not is_claimed or real_hand(state, self.seat) & self.out > 0
        )

    def step(self) -> Step:
        seat, chance = self.seat, self.k.chance(self.seat, self.out)
        if chance == 1:
            so = phrases.says(seat, "and you must have one", "and {name} must have one")
        elif chance >= LIKELY:
            so = phrases.says(seat, "and you likely have one", "and {name} likely has one")
        else:
            so = phrases.says(seat, "and you may have one", "and {name} may have one")
        return self._step(so, seat)


@dataclass(frozen=True)
class Winner(JassFact):
    """Says that no stronger card of its suit is out. A side card may still be trumped."""

    card: int

    def is_known(self) -> bool:
        return not self.k.above(self.card)

    def holds(self, state: Any) -> bool:
        return not really_out(state) & ABOVE[self.k.way, self.card]

    def step(self) -> Step:
        k, suit, card = self.k, suit_of(self.card), self.k.name(self.card)
        clue = phrases.say("nobody else has a stronger card in {suit}", suit=phrases.suit(suit))
        if k.is_trump(self.card):
            clue = phrases.say("nobody else has a higher trump")
        is_under = k.table and ABOVE[k.way, self.card] & sum(1 << each for each in k.table)
        if is_under and not k.turn_ahead:
            so = phrases.say("so after this trick nobody else beats {card} there", card=card)
        elif k.is_trump(self.card):
            so = phrases.say("so {card} can’t be beaten", card=card)
        elif k.turn_ahead:
            so = phrases.say("so {card} wins there in tricks that go this way", card=card)
        elif k.out & k.trumps:
            so = phrases.say("so only a trump beats {card}", card=card)
        else:
            so = phrases.say("so {card} is a sure winner there", card=card)
        moves = k.plies_of(int(ABOVE[k.way, self.card]))
        return Step(phrases.deduction(clue, so), moves, k.count_groups(suit, 1 << self.card))


@dataclass(frozen=True)
class Beatable(JassFact):
    """Says which stronger cards of its suit are out."""

    card: int

    def is_known(self) -> bool:
        return bool(self.k.above(self.card))

    def holds(self, state: Any) -> bool:
        return bool(really_out(state) & ABOVE[self.k.way, self.card] == self.k.above(self.card))

    def step(self) -> Step:
        k, suit, above = self.k, suit_of(self.card), self.k.above(self.card)
        if above.bit_count() == 1:
            clue = phrases.say("{card} is still out", card=k.name(above.bit_length() - 1))
            so = phrases.say("and in that suit it alone can beat {card}", card=k.name(self.card))
        else:
            clue = phrases.say(
                "{count} stronger {suit} are still out",
                count=phrases.number(above.bit_count()),
                suit=phrases.suit(suit),
            )
            so = phrases.say("so {card} can be beaten", card=k.name(self.card))
            if k.is_trump(self.card):
                count = phrases.number(above.bit_count())
                clue = phrases.say("{count} higher trumps are still out", count=count)
            elif above.bit_count() > 3 and not k.turn_ahead:
                so = phrases.say("so {card} is easily beaten", card=k.name(self.card))
        moves = k.plies_of(int(ABOVE[k.way, self.card]))
        return Step(phrases.deduction(clue, so), moves, k.count_groups(suit, above))
