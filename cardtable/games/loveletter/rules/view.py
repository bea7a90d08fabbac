"""This module builds a seat's view of Love Letter rounds: all that it may know, and no more.

Players and screens get only views. Every array's first axis runs over the rounds of a batch, and a
set of cards is a bit mask.
"""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.game import SeatView
from cardtable.games.loveletter.rules.cards import BIT, IN_MASK, NO_CARD, card_counts
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.play import hand_of, legal_moves
from cardtable.games.loveletter.rules.state import SLOTS, Public, State

ONLY_CARD = np.where(IN_MASK.sum(1) == 1, IN_MASK.argmax(1), NO_CARD)
"""This gives for each mask its only card, or NO_CARD if it has none or several."""


@dataclass(frozen=True, eq=False)
class View(Public, SeatView):
    """Holds the table, the seat's own cards, and what it has learnt of the others'."""

    hand: Array  # the card held, then those drawn this turn; NO_CARD for the rest
    possible: Array  # by seat: what it can hold, apart from a card drawn this turn
    knows_mine: Array  # by seat
    unseen: Array  # counts by card: those whose place this seat doesn't know
    bottom: Array  # by slot of the pile: the cards that this seat put there
    put_back: Array  # the same, with those that have been drawn since

    @property
    def known(self) -> Array:
        """Return each seat's card as [row, seat], with NO_CARD where the viewer can't be sure."""
        return ONLY_CARD[self.possible]

    @property
    def chances(self) -> Array:
        """Return the chance that a seat holds a card, by counting alone, as [row, seat, card]."""
        return card_chances(self.possible.T, self.unseen).T


def card_chances(possible: Array, unseen: Array) -> Array:
    """Return the chance that a seat holds a card, as [card, seat, row].

    It counts the `unseen` copies, given as [row, card], of the cards in the seat's mask in
    `possible`, given as [seat, row].
    """
    sure = np.bitwise_count(possible) == 1
    copies = unseen.T.copy()[:, None] * ~sure + sure
    copies = (copies * (possible & BIT[:10, None, None] != 0)).astype(np.float32)
    return copies / np.maximum(copies.sum(0), 1)


def seat_view(edition: Edition, state: State, seats: Array) -> View:
    """Return the view of the given seat in each row."""
    rows = np.arange(len(state))
    hand = hand_of(state, seats)
    in_pile = np.arange(SLOTS) >= state.pile_top[:, None]
    put_back = np.where(state.returned_by == seats[:, None], state.pile, NO_CARD)
    bottom = np.where(in_pile, put_back, NO_CARD)
    unseen = state.left - card_counts(hand)
    if (bottom != NO_CARD).any():
        unseen -= card_counts(bottom)

    rivals = state.alive & (np.arange(state.players) != seats[:, None])
    possible = state.possible[rows, seats] * rivals
    unknown = rivals
    # A card that is pinned to one rival is lost to the others, which may pin another.
    while True:
        possible &= np.where(unknown, ((unseen > 0) @ BIT[:10])[:, None], possible)
        pinned = np.where(unknown, ONLY_CARD.take(possible), NO_CARD)
        if (pinned == NO_CARD).all():
            break
        unseen -= card_counts(pinned)
        unknown = unknown & (pinned == NO_CARD)
    possible[rows, seats] = BIT[hand[:, 0]]

    legal = legal_moves(edition, state)
    legal[state.turn != seats] = False
    return View(
        **state.part(Public),
        seat=seats.astype(np.int64),
        legal=legal,
        hand=hand,
        possible=possible,
        knows_mine=state.watched[rows, :, seats] & rivals,
        unseen=unseen,
        bottom=bottom,
        put_back=put_back,
    ).freeze()
