"""This module reads one seat's view of a Jass hand into the terms that its facts are built from.

A mask is a set of cards as 36 bits. A card is *out* if another seat still holds it.
"""

from functools import cached_property
from math import prod

from cardtable.engine.lesson import CardGroup
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import (
    ABOVE,
    JACK,
    POINTS,
    STRENGTHS,
    TRUMPS,
    card_of,
    cards_in,
    suit_mask,
    suit_of,
)
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.holdings import trick_contract, turns_ahead
from cardtable.games.jass.state import TrickView
from cardtable.language import LazyText

LIKELY = 0.7
"""A count of deals must reach this share for "likely", as the play tells more than the count."""
_DIGIT = 48


class Knowledge:
    """Holds what the seat on turn knows, from a view of one row.

    `first_ply` is the number of moves before the first card, such as calls or predictions.
    """

    def __init__(self, view: TrickView, first_ply: int) -> None:
        self.first_ply, self.seat, self.hand = first_ply, int(view.seat[0]), int(view.hand[0])
        self.contract, self.way = int(view.contract[0]), int(trick_contract(view)[0])
        """The contract settles the points, and the way says which end of a suit wins this trick."""
        self.same_way_ahead, self.turn_ahead = (int(each[0]) for each in turns_ahead(view))
        self.trumps = int(TRUMPS[self.contract])
        self.puur = 1 << card_of(self.contract, JACK) if self.trumps else 0
        self.possible: list[int] = view.possible[0].tolist()
        self.shown: list[int] = view.shown[0].tolist()
        self.sizes: list[int] = view.hand_sizes[0].tolist()
        self.others = [(self.seat + step) & 3 for step in (1, 2, 3)]
        self.out = self.possible[self.others[0]]
        self.out |= self.possible[self.others[1]] | self.possible[self.others[2]]
        self.legal: list[int] = view.legal[0, :36].nonzero()[0].tolist()

        count = int(view.played_count[0])
        self.plays: list[int] = view.plays[0, :count].tolist()
        self.players: list[int] = view.players[0, :count].tolist()
        self.trick, self.table = count // 4, self.plays[count & ~3 :]
        self.behind = self.others[: 3 - len(self.table)]
        """These seats play to the open trick after this one."""
        self.situation, self.taker = int(view.situation[0]), int(view.taker[0])
        self.led, self.top = int(tricks.LED[self.situation]), int(tricks.TOP[self.situation])
        self.pot = int(view.pot[0])

    def name(self, card: int) -> phrases.Phrase:
        """Return the card's name, with its article."""
        return phrases.card(card, self.contract)

    def points(self, card: int) -> int:
        """Return what the card counts in a trick."""
        return int(POINTS[self.contract, card])

    def strength(self, card: int) -> int:
        """Return how high the card ranks in its suit in the open trick, from 0 to 8."""
        return int(STRENGTHS[self.way, card])

    def ranked(self, mask: int) -> list[int]:
        """Return the cards suit by suit, with the strongest first."""
        return sorted(cards_in(mask), key=lambda card: (suit_of(card), -self.strength(card)))

    def held(self, suit: int) -> list[int]:
        """Return the seat's own cards of a suit, with the strongest first."""
        return self.ranked(self.hand & suit_mask(suit))

    def is_trump(self, card: int) -> bool:
        """Tell whether the card is a trump."""
        return suit_of(card) == self.contract

    def above(self, card: int) -> int:
        """Return the mask of the stronger cards of its suit that are out."""
        return int(ABOVE[self.way, card]) & self.out

    @property
    def side_winners(self) -> list[int]:
        """Return the hand's cards that are the best of a side suit, with the most points first."""
        cards = [c for c in self.ranked(self.hand & ~self.trumps) if not self.above(c)]
        return sorted(cards, key=lambda card: -self.points(card))

    def beats(self, card: int) -> bool:
        """Tell whether the card would be winning the open trick, as any lead does."""
        return bool(tricks.BEATING[self.situation] >> card & 1)

    def beating(self, card: int) -> int:
        """Return the mask of the cards that would take the trick once this one is played."""
        after, _on_top = tricks.add_card(self.situation, card)  # type: ignore[arg-type]
        return int(tricks.BEATING[after])

    def suit_led(self, index: int) -> int:
        """Return the suit that was led to the trick of the card at this place in `plays`."""
        return suit_of(self.plays[index & ~3])

    def discards(self, seat: int) -> list[int]:
        """Return the places in `plays` where the seat neither followed suit nor trumped."""
        return [
            index
            for index, card in enumerate(self.plays)
            if self.players[index] == seat
            and suit_of(card) not in (self.suit_led(index), self.contract)
        ]

    def chance(self, seat: int, mask: int) -> float:
        """Return the share of the deals that fit the view in which another seat has such a card."""
        return 1 - self._deals(seat, mask) / self._all_deals

    @cached_property
    def _all_deals(self) -> int:
        return self._deals(self.seat, 0)

    def _deals(self, seat: int, without: int) -> int:
        """Count the deals as a coefficient of a polynomial, which is packed into one integer."""
        first, second, _third = self.others
        terms = dict(zip(self.others, (1 << _DIGIT, 1 << 28 * _DIGIT, 1), strict=True))
        masks = {each: self.possible[each] & ~(without * (each == seat)) for each in terms}
        product = prod(
            sum(term for each, term in terms.items() if masks[each] >> card & 1)
            for card in cards_in(self.out)
        )
        place = self.sizes[first] + 28 * self.sizes[second]
        return product >> _DIGIT * place & (1 << _DIGIT) - 1

    def plies(self, *indices: int) -> list[int]:
        """Return the plies of the cards at these places in `plays`."""
        return [self.first_ply + index for index in indices]

    def plies_of(self, mask: int) -> list[int]:
        """Return the plies at which those of these cards fell that have been played."""
        return self.plies(*(at for at, card in enumerate(self.plays) if mask >> card & 1))

    def trick_group(self, index: int) -> CardGroup:
        """Return as evidence the trick of the card at this place in `plays`, with it ringed."""
        whole = slice(index & ~3, (index & ~3) + 4)
        return CardGroup(self.plays[whole], seats=self.players[whole], ringed=[index & 3])

    def hand_group(self, mask: int, ringed: int = 0) -> CardGroup:
        """Return as evidence those of these cards that are in the seat's hand."""
        return self.group(self.hand & mask, LazyText("in hand"), ringed)

    def group(self, mask: int, label: LazyText | None, ringed: int = 0) -> CardGroup:
        """Return these cards as evidence."""
        cards = self.ranked(mask)
        return CardGroup(cards, label, ringed=[at for at, c in enumerate(cards) if ringed >> c & 1])

    def count_groups(self, suit: int, ringed: int) -> list[CardGroup]:
        """Return as evidence a suit's nine cards: those played, in the hand and out."""
        whole = suit_mask(suit)
        groups = (
            self.group(whole & ~self.hand & ~self.out, LazyText("played"), ringed),
            self.hand_group(whole, ringed),
            self.group(whole & self.out, LazyText("still out"), ringed),
        )
        return [each for each in groups if each.cards]
