"""The NFSP network's input: a block for the table, then one for each seat from the viewer on.

Any change here needs a new VERSION.
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.loveletter.cards import (
    CARD,
    GUESS,
    IN_MASK,
    MAX_PLAYERS,
    NO_CARD,
    OFFSET,
    ONE_HOT,
    SPY,
)
from cardtable.games.loveletter.rules import Edition
from cardtable.games.loveletter.view import View

VERSION = "1"
TABLE_WIDTH = 112
SEAT_WIDTH = 80
WIDTH = TABLE_WIDTH + MAX_PLAYERS * SEAT_WIDTH
CHANCE_COLUMNS = slice(1, 11)
"""Within a seat's block, whose first column says whether it is still in the round."""


def _one_hot(values: Array, size: int) -> Array:
    """A value past the size counts as the last, and a negative one as none."""
    return np.eye(size + 1, size, dtype=bool).take(values.clip(-1, size - 1), 0)


def _table(edition: Edition, view: View, low: Array, high: Array) -> list[Array]:
    rows = np.arange(len(view))
    next_known = (view.bottom != NO_CARD).argmax(1)
    knows_bottom = view.bottom[rows, next_known] != NO_CARD
    return [
        np.full((len(view), 1), edition.discards_break_ties),
        _one_hot(view.alive.sum(1) - 2, 5),
        _one_hot(view.to_return, 3),
        _one_hot(view.pile_size, 10),
        view.pile_size[:, None] / 10,
        ONE_HOT.take(view.hand, 0).sum(1),
        ONE_HOT.take(low, 0),
        ONE_HOT.take(high, 0),
        ONE_HOT[view.hand[:, 0]] * view.knows_mine.max(1, keepdims=True),
        IN_MASK[view.suspected[rows, view.seat]] & (view.left > 0),
        view.unseen / 2,
        3 * view.unseen / np.maximum(view.unseen.sum(1, keepdims=True), 1),
        ONE_HOT[view.bottom[rows, next_known]],
        _one_hot(np.where(knows_bottom, next_known - view.pile_top, -1), 6),
        (view.suspected[rows, view.seat, None] >> view.hand[:, :1].clip(0)) & 1,
        view.knows_mine.max(1, keepdims=True),
    ]


def _last_moves(view: View, seats: Array) -> tuple[Array, Array]:
    """Rows by seats: each one's last move and the one before, or -1."""
    rows = np.arange(len(view))[:, None]
    last, before = np.full((2, *seats.shape), -1)
    for slot in range(view.history_count.max(initial=0)):
        moved = view.movers[:, slot, None] == seats
        last, before = np.where(moved, slot, last), np.where(moved, last, before)
    return view.history[rows, last], view.history[rows, before]


def _seats(edition: Edition, target: int, view: View, low: Array, high: Array) -> list[Array]:
    rows, seats = np.arange(len(view))[:, None], seats_from(view.seat, view.players)
    alive, chances = view.alive[rows, seats], view.chances[rows, seats]
    discarded = view.discarded[rows, seats]
    discard_sum = discarded @ np.array(edition.values)
    up_to = chances.cumsum(2)
    odds = [
        part[rows[:, 0], :, card] for card in (low, high) for part in (up_to - chances, 1 - up_to)
    ]
    last, before = _last_moves(view, seats)
    waits = alive.cumsum(1) - 1
    turns_left = (view.pile_size[:, None] + alive.sum(1, keepdims=True) - waits) // np.maximum(
        alive.sum(1, keepdims=True), 1
    )
    single = [
        *odds,
        chances.max(2),
        view.protected[rows, seats],
        view.knows_mine[rows, seats],
        view.known[rows, seats] != NO_CARD,
        view.looked[rows, view.seat[:, None], seats],
        (view.looked & view.alive[..., None]).max(1)[rows, seats],
        discarded[..., SPY] > 0,
        discard_sum / 10,
        np.sign(discard_sum - discard_sum[:, :1]),
        (OFFSET[last] > 0) & ((OFFSET[last] + np.arange(view.players)) % view.players == 0),
        (OFFSET[last] < 0),
    ]
    return [
        alive[..., None],
        chances,
        np.stack(single, 2),
        discarded / 2,
        ONE_HOT.take(CARD[last], 0),
        ONE_HOT.take(GUESS[last], 0),
        ONE_HOT.take(CARD[before], 0),
        _one_hot(waits, 6),
        _one_hot(turns_left, 4),
        _one_hot(target - view.totals[rows, seats] - 1, 4),
    ]


def features(edition: Edition, target: int, view: View) -> Array:
    low, high = np.where(view.hand == NO_CARD, 9, view.hand).min(1), view.hand.max(1)
    out = np.zeros((len(view), WIDTH), np.float32)
    table = np.concatenate(_table(edition, view, low, high), 1, dtype=np.float32)
    out[:, : table.shape[1]] = table
    seats = np.concatenate(_seats(edition, target, view, low, high), 2, dtype=np.float32)
    out[:, TABLE_WIDTH : TABLE_WIDTH + view.players * SEAT_WIDTH] = seats.reshape(len(view), -1)
    return out
