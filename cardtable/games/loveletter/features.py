"""This module encodes a seat's view of Love Letter as the input of its policy network.

That network is trained by Neural Fictitious Self-Play, or NFSP (Heinrich and Silver, "Deep
Reinforcement Learning from Self-Play in Imperfect-Information Games", 2016). The input has a block
for the table, and then one for each seat from the viewer on.

Any change here needs a new VERSION. A part of ten columns has one for each kind of card.
The table's block:

    0        discards_break_ties
    1-5      standing            one-hot: the seats in the round, from 2
    6-8      to_return           one-hot: the cards that a Chancellor must put back
    9-18     pile                one-hot: its size, to 9
    19       pile_size           over 10
    20-29    hand                counts
    30-39    low                 the hand's lowest card
    40-49    high                and its highest
    50-59    exposed_card        the card held, if a rival knows it
    60-69    suspected           what the table can tell that the viewer may hold
    70-79    unseen              copies, over 2
    80-89    unseen_share        times 3
    90-99    bottom_card         the next that the viewer put under the pile
    100-105  bottom_depth        one-hot: the draws before it, to 5
    106      held_is_suspected
    107      exposed             a rival knows the card held

A seat's block, all zero where the table has no such seat:

    0        alive
    1-10     chances             of its card
    11       under_low           the chance that its card is lower than the viewer's lowest
    12       over_low
    13       under_high
    14       over_high
    15       best_chance
    16       protected
    17       knows_mine
    18       known               the viewer knows its card
    19       seen_by_me          the viewer has looked at its card
    20       seen_by_anyone
    21       played_spy
    22       discard_sum         over 10
    23       discard_lead        the sign of its sum less the viewer's
    24       aimed_at_me         of its last move
    25       aimed_at_nobody
    26-35    discarded           counts, over 2
    36-45    last_card
    46-55    last_guess
    56-65    card_before_last
    66-71    waits               one-hot: its place in turn, from the viewer on
    72-75    turns_left          one-hot, to 3
    76-79    tokens_missing      one-hot, from 1 to 4
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import CARD, GUESS, MAX_PLAYERS, NO_CARD, OFFSET
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.state import SLOTS, Public
from cardtable.games.loveletter.rules.view import View, card_chances

VERSION = "1"
TABLE_WIDTH = 112
SEAT_WIDTH = 80
WIDTH = TABLE_WIDTH + MAX_PLAYERS * SEAT_WIDTH
HAND_COLUMNS = slice(20, 30)
ALIVE_COLUMN, CHANCE_COLUMNS = slice(0, 1), slice(1, 11)
"""These columns are counted within a seat's block."""
_CARDS = np.arange(10, dtype=np.int8)
_CARD, _GUESS, _OFFSET = (column.astype(np.int8) for column in (CARD, GUESS, OFFSET))

# Until the last step the rows run along the last axis, where NumPy is fastest.


def one_hot(values: Array, size: int = 10) -> Array:
    """Encode the values one-hot along a new first axis.

    A value past the size counts as the last, and a negative one as none.
    """
    return np.equal.outer(_CARDS[:size], np.minimum(values, size - 1).astype(np.int8))


def _table(edition: Edition, view: View, low: Array, high: Array) -> dict[str, Array]:
    """Return the parts of the table's block, each as [row] or [column, row]."""
    rows = np.arange(len(view))
    next_known = (view.bottom != NO_CARD).argmax(1)
    bottom_card, held = view.bottom[rows, next_known], view.hand[:, 0]
    bottom_depth = np.where(bottom_card != NO_CARD, next_known - view.pile_top, -1)
    unseen = view.unseen.T.astype(np.float32, order="C")
    exposed, suspected = view.knows_mine.T.copy().max(0), view.suspected[rows, view.seat]
    return {
        "discards_break_ties": np.full(len(view), edition.discards_break_ties),
        "standing": one_hot(view.alive.T.copy().sum(0) - 2, 5),
        "to_return": one_hot(view.to_return, 3),
        "pile": one_hot(view.pile_size, 10),
        "pile_size": view.pile_size / 10,
        "hand": cards.card_counts(view.hand).T,
        "low": one_hot(low),
        "high": one_hot(high),
        "exposed_card": one_hot(held) & exposed,
        "suspected": (suspected >> _CARDS[:, None] & 1) * (view.left.T > 0),
        "unseen": unseen / 2,
        "unseen_share": 3 * unseen / np.maximum(unseen.sum(0), 1),
        "bottom_card": one_hot(bottom_card),
        "bottom_depth": one_hot(bottom_depth, 6),
        "held_is_suspected": suspected >> np.maximum(held, 0) & 1,
        "exposed": exposed,
    }


def last_moves(view: Public, seats: Array) -> Array:
    """Return each seat's last move and the one before, or -1, as [2, seat, row]."""
    slots = np.arange(1, view.history_count.max(initial=0) + 1, dtype=np.int8)
    movers = view.movers.T[: len(slots), None].copy()
    moved = (movers == seats.astype(np.int8)) * slots[:, None, None]
    last = moved.max(0, initial=0)
    before = (moved * (moved < last)).max(0, initial=0)
    # No move at all lands on a history's last slot, which is always empty.
    return view.history.take(np.stack([last, before]) + (SLOTS * np.arange(len(view)) - 1))


def _seats(edition: Edition, target: int, view: View, low: Array, high: Array) -> dict[str, Array]:
    """Return the parts of the seats' blocks, each as [seat, row] or [column, seat, row]."""
    rows, players = np.arange(len(view)), view.players
    seats = seats_from(view.seat, players).T.copy()
    at = players * rows + seats
    alive, possible = view.alive.take(at), view.possible.take(at)
    chances = card_chances(possible, view.unseen)
    discarded = view.discarded.reshape(-1, 10).take(at, 0).transpose(2, 0, 1)
    discarded = discarded.astype(np.float32, order="C")
    discard_sum = np.einsum("c,csr->sr", np.array(edition.values, np.float32), discarded)
    under_low, up_to_low, under_high, up_to_high = [
        np.einsum("csr,cr->sr", chances, side.astype(np.float32))
        for card in (low, high % 10)
        for side in (_CARDS[:, None] < card, _CARDS[:, None] <= card)
    ]
    last, before = last_moves(view, seats)
    aim = _OFFSET.take(last)
    waits = alive.cumsum(0, dtype=np.int8) - 1
    in_round = waits[-1] + 1
    turns_left = (view.pile_size.astype(np.int8) + in_round - waits) // np.maximum(in_round, 1)
    looked = view.looked.take(players**2 * rows + players * seats[:, None] + seats)
    return {
        "alive": alive,
        "chances": chances,
        "under_low": under_low,
        "over_low": 1 - up_to_low,
        "under_high": under_high,
        "over_high": 1 - up_to_high,
        "best_chance": chances.max(0),
        "protected": view.protected.take(at),
        "knows_mine": view.knows_mine.take(at),
        "known": np.bitwise_count(possible) == 1,
        "seen_by_me": looked[0],
        "seen_by_anyone": (looked & alive[:, None]).any(0),
        "played_spy": discarded[cards.SPY] > 0,
        "discard_sum": discard_sum / 10,
        "discard_lead": np.sign(discard_sum - discard_sum[0]),
        "aimed_at_me": (aim > 0) & (aim + _CARDS[:players, None] == players),
        "aimed_at_nobody": aim < 0,
        "discarded": discarded / 2,
        "last_card": one_hot(_CARD.take(last)),
        "last_guess": one_hot(_GUESS.take(last)),
        "card_before_last": one_hot(_CARD.take(before)),
        "waits": one_hot(waits, 6),
        "turns_left": one_hot(turns_left, 4),
        "tokens_missing": one_hot(target - view.totals.take(at) - 1, 4),
    }


def features(edition: Edition, target: int, view: View) -> Array:
    """Return the network's input as [row, WIDTH]. `target` is the tokens that win the match."""
    hand = view.hand.T.copy()
    low, high = np.where(hand == NO_CARD, 9, hand).min(0), hand.max(0)
    out = np.zeros((len(view), WIDTH), np.float32)
    table = np.vstack(list(_table(edition, view, low, high).values()), dtype=np.float32)
    out[:, : len(table)] = table.T
    parts = _seats(edition, target, view, low, high).values()
    seats = np.concatenate([p if p.ndim == 3 else p[None] for p in parts], dtype=np.float32)
    out[:, TABLE_WIDTH:].reshape(-1, MAX_PLAYERS, SEAT_WIDTH)[:, : view.players] = seats.T
    return out
