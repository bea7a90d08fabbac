"""What a seat knows of a Jass hand."""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.engine.game import SeatView
from cardtable.games.jass.cards import DECK
from cardtable.games.jass.schieber.rules.play import legal_moves
from cardtable.games.jass.schieber.rules.state import Public, State


@dataclass(frozen=True, eq=False)
class View(Public, SeatView):
    """The table, the seat's own cards, and what it can work out about the others'."""

    hand: Array
    possible: Array  # by seat: the cards that it can be holding

    @property
    def hand_sizes(self) -> Array:
        """Rows by seats."""
        return 9 - np.bitwise_count(self.played).astype(np.int64)


def seat_view(state: State, seats: Array) -> View:
    """One seat for each row."""
    hand = state.hands[np.arange(len(state)), seats]
    return View(
        **state.part(Public),
        seat=seats.astype(np.int64),
        legal=legal_moves(state, hand) & (state.turn == seats)[:, None],
        hand=hand,
        possible=_possible(state, seats, hand),
    ).freeze()


def _of_the_other_two(masks: Array) -> Array:
    return masks[[1, 2, 0]] | masks[[2, 0, 1]]


def _possible(table: Public, seats: Array, hand: Array) -> Array:
    in_turn = 4 * np.arange(len(table)) + seats_from(seats, 4).T.copy()
    played, shown, others = table.played.take(in_turn), table.shown.take(in_turn), in_turn[1:]
    unseen = DECK & ~hand & ~np.bitwise_or.reduce(played)
    shown_by_rest = np.bitwise_or.reduce(shown) & ~shown[1:]
    can_hold = unseen & ~table.lacks.take(others) & ~shown_by_rest
    sizes = 9 - np.bitwise_count(played[1:])

    # Counting settles the rest (Hall's theorem).
    only_its = unseen & ~_of_the_other_two(can_hold)
    full = np.bitwise_count(only_its) == sizes
    needs_all = np.where(np.bitwise_count(can_hold) == sizes, can_hold, 0)
    can_hold = np.where(full, only_its, can_hold)
    can_hold &= ~_of_the_other_two(needs_all)

    possible = np.empty((len(table), 4), np.int64)
    possible.ravel()[others] = can_hold
    possible.ravel()[in_turn[0]] = hand
    return possible
