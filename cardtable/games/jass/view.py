"""What a seat knows of a Jass hand."""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.engine.game import SeatView
from cardtable.games.jass.cards import DECK
from cardtable.games.jass.play import legal_moves
from cardtable.games.jass.state import Public, State


@dataclass(frozen=True, eq=False)
class View(Public, SeatView):
    hand: Array
    possible: Array  # by seat: the cards that it can be holding

    @property
    def hand_sizes(self) -> Array:
        return hand_sizes(self)


def hand_sizes(table: Public) -> Array:
    return 9 - np.bitwise_count(table.played).astype(np.int64)


def seat_view(state: State, seats: Array) -> View:
    hand = state.hands[np.arange(len(state)), seats]
    return View(
        **state.part(Public),
        seat=seats.astype(np.int64),
        legal=legal_moves(state, hand) & (state.turn == seats)[:, None],
        hand=hand,
        possible=_possible(state, seats, hand),
    ).freeze()


def _possible(table: Public, seats: Array, hand: Array) -> Array:
    rows = np.arange(len(table))
    others = seats_from(seats, 4)[:, 1:].T
    unseen = DECK & ~hand & ~np.bitwise_or.reduce(table.played, axis=1)
    shown_by_rest = np.bitwise_or.reduce(table.shown, axis=1) & ~table.shown[rows, others]
    can_hold = unseen & ~table.lacks[rows, others] & ~shown_by_rest
    sizes = hand_sizes(table)[rows, others]

    # Counting settles the rest (Hall's theorem).
    only_its = unseen & ~np.roll(can_hold, 1, 0) & ~np.roll(can_hold, 2, 0)
    full = np.bitwise_count(only_its) == sizes
    needs_all = np.where(np.bitwise_count(can_hold) == sizes, can_hold, 0)
    can_hold = np.where(full, only_its, can_hold)
    can_hold &= ~np.roll(needs_all, 1, 0) & ~np.roll(needs_all, 2, 0)

    possible = np.empty((len(table), 4), np.int64)
    possible[rows, others] = can_hold
    possible[rows, seats] = hand
    return possible
