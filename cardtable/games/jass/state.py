"""The play of the cards, which every Jass game keeps in the same arrays.

Each game's state and view extend the classes here, and its rules call `lay_card` and `clear_trick`.
Every array's first axis is the row, which is one hand of a batch. A mask is a set of cards as 36
bits. The contract is the trump suit or a ranking without trumps. Slalom and Guschti are calls whose
ranking turns upside down for some tricks.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cardtable.engine.batch import NOBODY, Array, Batch, seats_from
from cardtable.engine.game import SeatView
from cardtable.engine.rows import Rows, span
from cardtable.games.jass import calls, tricks
from cardtable.games.jass.cards import BIT, DECK, POINTS

NOT_YET = -1
CHANGED_BY_A_CARD = (
    *("turn", "hands", "played", "lacks", "plays", "players", "played_count"),
    *("situation", "taker", "pot"),
)


@dataclass(frozen=True, eq=False)
class Tricks(Batch):
    """Holds what everyone at the table knows of the cards."""

    first: Array  # the forehand, who is asked first
    contract: Array
    turned: Array  # the tricks that go the other way; see calls.py
    played_count: Array
    plays: Array  # the cards in the order played, then NOT_YET
    players: Array  # who played each
    played: Array  # by seat, as masks
    lacks: Array  # by seat: the cards that it has shown not to hold
    shown: Array  # by seat: the cards that it has shown
    situation: Array  # of the open trick; see tricks.py
    taker: Array  # who is taking the open trick, or took the last
    pot: Array  # the card points in the open trick

    @property
    def call(self) -> Array:
        """Return the contract or, for Slalom and Guschti, one of the calls after the plain six."""
        return calls.call_of(self.contract, self.turned)


@dataclass(frozen=True, eq=False)
class TrickView(Tricks, SeatView):
    """Adds one seat's own cards, and what it can work out about the others'."""

    hand: Array
    possible: Array  # by seat: the cards that it can be holding

    @property
    def hand_sizes(self) -> Array:
        """Return how many cards each seat still holds, as [row, seat]."""
        return 9 - np.bitwise_count(self.played).astype(np.int64)


def before_the_lead(first: Array, contract: Array) -> dict[str, Any]:
    """Return the arrays of `Tricks` before any card is played, with the seat `first` on turn."""
    count = len(first)
    return {
        "turn": first.astype(np.int64),
        "first": first.astype(np.int64),
        "contract": contract.astype(np.int64),
        "turned": np.zeros(count, np.int16),
        "played_count": np.zeros(count, np.int64),
        "plays": np.full((count, 36), NOT_YET, np.int8),
        "players": np.full((count, 36), NOBODY, np.int8),
        **{name: np.zeros((count, 4), np.int64) for name in ("played", "lacks", "shown")},
        "situation": tricks.empty_trick(np.maximum(contract, 0).astype(np.int64)),
        "taker": np.full(count, NOBODY, np.int64),
        "pot": np.zeros(count, np.int16),
    }


def lay_card(s: Tricks, hands: Array, rows: Rows, card: Array, ruled_out: Array) -> Array:
    """Play a card in these rows of a writable state, and return for each if its trick is full.

    `ruled_out` is the mask of the cards that the player has thereby shown not to hold.
    """
    at = span(s, rows)
    seat, count, situation = s.turn[at], s.played_count[at], s.situation[at]
    complete = count & 3 == 3
    # Flat indices are twice as fast as pairs.
    holder, slot, bit = 4 * rows + seat, 36 * rows + count, BIT[card]
    hands.ravel()[holder] ^= bit
    s.played.ravel()[holder] |= bit
    s.lacks.ravel()[holder] |= ruled_out
    s.plays.ravel()[slot] = card
    s.players.ravel()[slot] = seat
    s.played_count[at] += 1
    s.situation[at], on_top = tricks.add_card(situation, card)
    s.taker[at] += (seat - s.taker[at]) * on_top
    s.pot[at] += POINTS.ravel()[36 * s.contract[at] + card]
    s.turn[at] = (seat + 1) & 3
    return complete


def clear_trick(s: Tricks, rows: Rows) -> None:
    """Clear a trick whose points have been counted, and give the turn to whoever took it."""
    at = span(s, rows)
    way = calls.direction(s.contract[at], s.turned[at], s.played_count[at] >> 2)
    s.pot[at], s.situation[at], s.turn[at] = 0, tricks.empty_trick(way), s.taker[at]


def seat_arrays(table: Tricks, seats: Array, hand: Array, legal: Array) -> dict[str, Array]:
    """Return the arrays that a view adds to the table. `legal` counts only for a seat on turn."""
    return {
        "seat": seats.astype(np.int64),
        "legal": legal & (table.turn == seats)[:, None],
        "hand": hand,
        "possible": possible_hands(table, seats, hand),
    }


def choices_left(table: Tricks) -> float:
    """Return about how many cards to come in one row leave their seat a choice, and at least 3."""
    return max(0.75 * (33 - int(table.played_count[0])), 3)


def _of_the_other_two(masks: Array) -> Array:
    return masks[[1, 2, 0]] | masks[[2, 0, 1]]


def possible_hands(table: Tricks, seats: Array, hand: Array) -> Array:
    """Return the mask that each seat may hold, as [row, seat], for a viewer with this hand."""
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
