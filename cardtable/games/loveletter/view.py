"""What a seat knows of a Love Letter round."""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.game import SeatView
from cardtable.games.loveletter.cards import BIT, IN_MASK, NO_CARD, ONE_HOT
from cardtable.games.loveletter.play import hand_of, legal_moves
from cardtable.games.loveletter.rules import Edition
from cardtable.games.loveletter.state import SLOTS, Public, State

ONLY_CARD = np.where(IN_MASK.sum(1) == 1, IN_MASK.argmax(1), NO_CARD)
"""By mask: its one card, or NO_CARD."""


@dataclass(frozen=True, eq=False)
class View(Public, SeatView):
    hand: Array  # the card held, then those drawn this turn; NO_CARD for the rest
    possible: Array  # by seat: what it can hold, apart from a card drawn this turn
    knows_mine: Array  # by seat
    unseen: Array  # counts by card: those whose place this seat doesn't know
    bottom: Array  # by slot of the pile: the cards that this seat put there

    @property
    def known(self) -> Array:
        """By seat: its card, or NO_CARD if this seat can't be sure."""
        return ONLY_CARD[self.possible]

    @property
    def chances(self) -> Array:
        """By seat and card, counting the unseen copies of what the seat can hold."""
        sure = (self.known != NO_CARD)[..., None]
        copies = IN_MASK.take(self.possible, 0) * np.where(sure, 1, self.unseen[:, None]).astype(
            np.float32
        )
        return copies / np.maximum(copies.sum(2, keepdims=True), 1)


def seat_view(edition: Edition, state: State, seats: Array) -> View:
    rows = np.arange(len(state))
    hand = hand_of(state, seats)
    in_pile = np.arange(SLOTS) >= state.pile_top[:, None]
    bottom = np.where(in_pile & (state.returned_by == seats[:, None]), state.pile, NO_CARD)
    unseen = state.left - ONE_HOT[hand].sum(1, dtype=np.int8)
    if (bottom != NO_CARD).any():
        unseen -= ONE_HOT[bottom].sum(1, dtype=np.int8)

    rivals = state.alive & (np.arange(state.players) != seats[:, None])
    possible = state.possible[rows, seats] * rivals
    open_question = rivals
    # A card that is pinned to one rival is lost to the others, which may pin another.
    while True:
        possible &= np.where(open_question, ((unseen > 0) @ BIT[:10])[:, None], possible)
        pinned = np.where(open_question, ONLY_CARD[possible], NO_CARD)
        if (pinned == NO_CARD).all():
            break
        unseen -= ONE_HOT[pinned].sum(1, dtype=np.int8)
        open_question = open_question & (pinned == NO_CARD)
    possible[rows, seats] = BIT[hand[:, 0]]

    return View(
        **state.part(Public),
        seat=seats.astype(np.int64),
        legal=legal_moves(edition, state, hand) & (state.turn == seats)[:, None],
        hand=hand,
        possible=possible,
        knows_mine=state.watched[rows, :, seats] & rivals,
        unseen=unseen,
        bottom=bottom,
    ).freeze()
