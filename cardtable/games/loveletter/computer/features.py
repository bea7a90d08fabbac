"""The NFSP network's input: a block for the table, then one for each seat from the viewer on.

Any change here needs a new VERSION.
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.loveletter.rules.cards import (
    CARD,
    GUESS,
    MAX_PLAYERS,
    NO_CARD,
    OFFSET,
    SPY,
    card_counts,
)
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.state import SLOTS
from cardtable.games.loveletter.rules.view import View, card_chances

VERSION = "1"
TABLE_WIDTH = 112
SEAT_WIDTH = 80
WIDTH = TABLE_WIDTH + MAX_PLAYERS * SEAT_WIDTH
CHANCE_COLUMNS = slice(1, 11)
"""Within a seat's block, whose first column says whether it is still in the round."""
_CARDS = np.arange(10, dtype=np.int8)
_CARD, _GUESS, _OFFSET = (column.astype(np.int8) for column in (CARD, GUESS, OFFSET))

# Until the last step the rows run along the last axis, where NumPy is fastest.


def _one_hot(values: Array, size: int = 10) -> Array:
    """A value past the size counts as the last, and a negative one as none."""
    return np.equal.outer(_CARDS[:size], np.minimum(values, size - 1).astype(np.int8))


def _table(edition: Edition, view: View, low: Array, high: Array) -> list[Array]:
    rows = np.arange(len(view))
    next_known = (view.bottom != NO_CARD).argmax(1)
    bottom_card, hand = view.bottom[rows, next_known], view.hand.T
    unseen = view.unseen.T.astype(np.float32, order="C")
    exposed, suspected = view.knows_mine.T.copy().max(0), view.suspected[rows, view.seat]
    return [
        np.full(len(view), edition.discards_break_ties),
        _one_hot(view.alive.T.copy().sum(0) - 2, 5),
        _one_hot(view.to_return, 3),
        _one_hot(view.pile_size, 10),
        view.pile_size / 10,
        card_counts(view.hand).T,
        _one_hot(low),
        _one_hot(high),
        _one_hot(hand[0]) & exposed,
        (suspected >> _CARDS[:, None] & 1) * (view.left.T > 0),
        unseen / 2,
        3 * unseen / np.maximum(unseen.sum(0), 1),
        _one_hot(bottom_card),
        _one_hot(np.where(bottom_card != NO_CARD, next_known - view.pile_top, -1), 6),
        suspected >> np.maximum(hand[0], 0) & 1,
        exposed,
    ]


def _last_moves(view: View, seats: Array) -> Array:
    """Two arrays of seats by rows: each one's last move and the one before, or -1."""
    slots = np.arange(1, view.history_count.max(initial=0) + 1, dtype=np.int8)
    movers = view.movers.T[: len(slots), None].copy()
    moved = (movers == seats.astype(np.int8)) * slots[:, None, None]
    last = moved.max(0, initial=0)
    before = (moved * (moved < last)).max(0, initial=0)
    # No move at all lands on a history's last slot, which is always empty.
    return view.history.take(np.stack([last, before]) + (SLOTS * np.arange(len(view)) - 1))


def _seats(edition: Edition, target: int, view: View, low: Array, high: Array) -> list[Array]:
    rows, players = np.arange(len(view)), view.players
    seats = seats_from(view.seat, players).T.copy()
    at = players * rows + seats
    alive, possible = view.alive.take(at), view.possible.take(at)
    chances = card_chances(possible, view.unseen)
    discarded = view.discarded.reshape(-1, 10).take(at, 0).transpose(2, 0, 1)
    discarded = discarded.astype(np.float32, order="C")
    discard_sum = np.einsum("c,csr->sr", np.array(edition.values, np.float32), discarded)
    odds = [
        np.einsum("csr,cr->sr", chances, side.astype(np.float32))
        for card in (low, high % 10)
        for side in (_CARDS[:, None] < card, _CARDS[:, None] <= card)
    ]
    last, before = _last_moves(view, seats)
    aim = _OFFSET.take(last)
    waits = alive.cumsum(0, dtype=np.int8) - 1
    standing = waits[-1] + 1
    turns_left = (view.pile_size.astype(np.int8) + standing - waits) // np.maximum(standing, 1)
    looked = view.looked.take(players**2 * rows + players * seats[:, None] + seats)
    single = [
        alive,
        *chances,
        *(odds[0], 1 - odds[1], odds[2], 1 - odds[3]),
        chances.max(0),
        view.protected.take(at),
        view.knows_mine.take(at),
        np.bitwise_count(possible) == 1,
        looked[0],
        (looked & alive[:, None]).any(0),
        discarded[SPY] > 0,
        discard_sum / 10,
        np.sign(discard_sum - discard_sum[0]),
        (aim > 0) & (aim + _CARDS[:players, None] == players),
        aim < 0,
    ]
    return [
        np.array(single, np.float32),
        discarded / 2,
        _one_hot(_CARD.take(last)),
        _one_hot(_GUESS.take(last)),
        _one_hot(_CARD.take(before)),
        _one_hot(waits, 6),
        _one_hot(turns_left, 4),
        _one_hot(target - view.totals.take(at) - 1, 4),
    ]


def features(edition: Edition, target: int, view: View) -> Array:
    hand = view.hand.T.copy()
    low, high = np.where(hand == NO_CARD, 9, hand).min(0), hand.max(0)
    out = np.zeros((len(view), WIDTH), np.float32)
    table = np.vstack(_table(edition, view, low, high), dtype=np.float32)
    out[:, : len(table)] = table.T
    seats = np.concatenate(_seats(edition, target, view, low, high), dtype=np.float32)
    out[:, TABLE_WIDTH:].reshape(-1, MAX_PLAYERS, SEAT_WIDTH)[:, : view.players] = seats.T
    return out
