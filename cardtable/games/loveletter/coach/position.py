"""This module reads one seat's view of a Love Letter round into the terms that lessons use.

A card is *unseen* if the seat doesn't know its place. It is *out* if it is neither face up nor in
the seat's hand. A count has one entry for each copy of a card.
"""

from dataclasses import dataclass
from typing import NamedTuple

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import CardGroup, Fact
from cardtable.games.loveletter.coach.trails import trails, turns
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import MOVES, NO_CARD, card_counts
from cardtable.games.loveletter.rules.view import View
from cardtable.language import LazyText

_MOST_SHOWN = 9


class Play(NamedTuple):
    """Describes a move. `card` is NO_CARD for a return of cards after a Chancellor."""

    card: int
    rival: int
    """This is the rival that it aims at, or NOBODY."""
    guess: int
    kept: int
    """This is the card that is not played."""
    final: int
    """This is the card in hand afterwards, or NO_CARD if the move brings an unknown one."""
    on_itself: bool

    @property
    def fatal(self) -> int:
        """Return the card with which a Guard or a Prince puts its rival out, or else NO_CARD."""
        return cards.PRINCESS if self.card == cards.PRINCE and self.rival != NOBODY else self.guess


class Position:
    """Holds what the seat on turn knows, from a view of one row."""

    def __init__(self, view: View) -> None:
        self.view, self.seat = view, int(view.seat[0])
        self.turns, self.trails = list(turns(view)), trails(view)
        self.hand: list[int] = [card for card in view.hand[0].tolist() if card != NO_CARD]
        self.known: list[int] = view.known[0].tolist()
        later = ((self.seat + step) % view.players for step in range(1, view.players))
        self.rivals = [seat for seat in later if view.alive[0, seat]]
        self.knowers = [seat for seat in self.rivals if view.knows_mine[0, seat]]
        """These rivals know the card that the seat held before its draw."""
        self.pile = int(view.pile_size[0] + view.to_return[0])
        self.is_last_turn = self.pile <= len(self.rivals)
        """This is true if the seat won't move again, unless a rival goes out."""
        self.is_late = self.pile <= max(2 * len(self.rivals) + 1, 4)
        """This is true if the showdown is at most one or, between two, two turns away."""
        self.knows_the_bottom = bool((view.bottom[0] != NO_CARD).any())
        """This is true while the pile has cards that the seat put under it."""
        self.unseen = _copies(view.unseen[0].tolist())
        self.out = _copies((view.left - card_counts(view.hand))[0].tolist())
        self._candidates = [
            [card for card in self.unseen if mask >> card & 1] if known == NO_CARD else [known]
            for known, mask in zip(self.known, view.possible[0].tolist(), strict=True)
        ]

    def candidates(self, rival: int) -> list[int]:
        """Return the count of the cards that a rival can hold."""
        return self._candidates[rival]

    def chance(self, rival: int, card: int) -> float:
        """Return the chance that a rival holds the card, by counting alone."""
        return self.candidates(rival).count(card) / len(self.candidates(rival))

    def above(self, rival: int, card: int) -> float:
        """Return the chance that a rival's card beats this one, by counting alone."""
        return sum(each > card for each in self.candidates(rival)) / len(self.candidates(rival))

    def below(self, rival: int, card: int) -> float:
        """Return the chance that this card beats a rival's, by counting alone."""
        return sum(each < card for each in self.candidates(rival)) / len(self.candidates(rival))

    def hitting(self, play: Play) -> int:
        """Return with how many of its possible cards a move puts the rival out that it aims at."""
        if play.rival == NOBODY:
            return 0
        count = self.candidates(play.rival)
        if play.card == cards.BARON:
            return sum(card < play.kept for card in count)
        return count.count(play.fatal)

    def beaten_by(self, card: int) -> int:
        """Return how many of the cards that are out are lower than this one."""
        return sum(each < card for each in self.out)

    def play(self, number: int) -> Play:
        """Describe one of the seat's legal moves."""
        move = MOVES[number]
        rival = (self.seat + move.offset) % self.view.players if move.offset > 0 else NOBODY
        final = kept = sum(self.hand) - sum(move.returned or [move.card])
        if move.card == cards.KING and rival != NOBODY:
            final = self.known[rival]
        elif move.offset == 0 or (move.card == cards.CHANCELLOR and self.pile):
            final = NO_CARD
        return Play(move.card, rival, move.guess, kept, final, move.offset == 0)


def _copies(counts: list[int]) -> list[int]:
    return [card for card, copies in enumerate(counts) for _ in range(copies)]


def count_group(count: list[int], telling: list[int], label: LazyText) -> list[CardGroup]:
    """Return a count as evidence, with the telling cards ringed. A long one shows only those."""
    for shown in (count, [card for card in count if card in telling], sorted({*telling})):
        if 0 < len(shown) <= _MOST_SHOWN:
            ringed = [place for place, card in enumerate(shown) if card in telling]
            named = label if shown == count else LazyText("among them")
            return [CardGroup(shown, named, ringed=ringed)]
    return []


@dataclass(frozen=True)
class LetterFact(Fact):
    """Holds the seat's position, from which a Love Letter fact is worked out."""

    at: Position
