"""JassFormer's input: one token for each suit and one for the table.

A suit's token lists its cards strongest first and its seats from the viewer on, so that what is
learnt of one suit or seat holds for all. Any change here needs a new VERSION.
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.jass import melds, tricks
from cardtable.games.jass.cards import (
    BIT,
    OBENABE,
    ORDERS,
    POINTS,
    STOECK,
    SUIT_ORDER,
    TRUMPS,
    UNDENUFE,
    by_suit,
    unpack,
)
from cardtable.games.jass.state import Public
from cardtable.games.jass.view import View

VERSION = "1"
TOKENS = 5
WIDTH = 288
ORDER_COLUMNS = slice(0, 3)
"""Says which of ORDERS a suit's token follows, so that the network can undo it."""

_PLANES = 21
_CARDS_END = 3 + 9 * _PLANES
_SUIT_END = _CARDS_END + 36

BITS = unpack(np.arange(512), 9).astype(np.float32)
"""A 9-bit holding as nine numbers."""
_RANKED = (BITS[:, np.array(ORDERS)] @ 2.0 ** np.arange(9)).astype(np.intp).T.ravel()
_CARD_AT = (np.array(ORDERS)[SUIT_ORDER] + 9 * np.arange(4)[:, None]).reshape(-1, 36)
# Index -1, a card not yet played, finds the 0 at the end.
_BIT_OR_0 = np.append(BIT, 0)


def ranked(masks: Array, contract: Array) -> Array:
    """Rows of masks as rows by suits by masks, with the strongest card in the lowest bit."""
    return _RANKED[512 * SUIT_ORDER[contract][:, :, None] + by_suit(masks).swapaxes(1, 2)]


def among(holding: Array, left: Array) -> Array:
    """Ranked holdings with the gaps closed: bit n is the nth strongest card left."""
    packed = np.zeros_like(holding)
    for place in range(8, -1, -1):
        packed = packed << (left >> place & 1) | holding >> place & 1
    return packed


def one_hot(values: Array, size: int) -> Array:
    return values[..., None] == np.arange(size)


def stake(table: Public) -> Array:
    """The multiplier, or before the call the mean of those on offer."""
    offered = table.multipliers.sum(1) / (table.multipliers > 0).sum(1)
    return np.where(table.contract < 0, offered, table.multiplier)


def table_facts(table: Public, seat: Array) -> Array:
    """The facts that belong to no suit, as that seat counts them."""
    rows = np.arange(len(table))[:, None]
    teams = seats_from(seat, 2)
    called, place = table.contract >= 0, table.played_count & 3
    caller = (table.first + 2 * table.pushed - seat) & 3
    missing = table.target[:, None] - (table.totals + table.score)[rows, teams]
    missing = missing / stake(table)[:, None]
    announced = table.announced[rows, seats_from(seat, 4)]
    return np.column_stack(
        [
            ~called,
            table.pushed,
            table.contract == OBENABE,
            table.contract == UNDENUFE,
            table.must_overtrump,
            table.melds_on,
            one_hot(caller, 4),
            one_hot(np.where(called, place, -1), 4),
            one_hot(np.where(place > 0, (table.taker - seat) & 3, -1), 4),
            one_hot(table.played_count // 4, 9),
            table.pot / 20,
            table.tricks[rows, teams] == 0,
            table.card_points[rows, teams] / 80,
            np.exp(-missing / 25),
            np.exp(-missing / 100),
            np.maximum(1 - missing / 500, 0),
            announced == 20,
            announced == 50,
            announced >= 100,
        ]
    ).astype(np.float32)


def chances(possible: Array, sizes: Array) -> Array:
    """Rows by rivals by cards: each card is somewhere, and each hand about as full as it is."""
    can_hold = unpack(possible).astype(np.float32)
    weight = (sizes / np.maximum(np.bitwise_count(possible), 1)).astype(np.float32)[:, None]
    for _ in range(3):
        share = 1 / np.maximum(weight @ can_hold, 1e-6)
        weight = sizes[:, None].astype(np.float32) / np.maximum(share @ can_hold.mT, 1e-6)
    return can_hold * weight.mT / np.maximum(weight @ can_hold, 1e-6)


def features(view: View) -> Array:
    count = len(view)
    rows = np.arange(count)[:, None]
    seats = seats_from(view.seat, 4)
    contract, situation = view.contract, view.situation
    called, place = contract >= 0, view.played_count & 3

    by_trick = view.plays.reshape(count, 9, 4)
    bits = _BIT_OR_0[by_trick]
    leads = bits[:, :, 0].sum(1)
    off_suit = (bits * (by_trick // 9 != by_trick[:, :, :1] // 9)).sum((1, 2))
    on_table = bits[rows[:, 0], np.minimum(view.played_count // 4, 8)].sum(1)
    played, possible = view.played[rows, seats], view.possible[rows, seats]
    left = np.bitwise_or.reduce(possible, axis=1)
    masks = [
        view.hand,
        left,
        *played.T,
        leads,
        off_suit,
        *(played[:, 1:] & on_table[:, None]).T,
        _BIT_OR_0[tricks.TOP[situation]],
        tricks.BEATING[situation] * (place > 0) & left,
        view.legal[:, :36] @ BIT,
        view.shown[rows[:, 0], view.seat],
    ]
    holdings = ranked(np.stack(masks, 1), contract)
    mine, cards_left = holdings[..., 0], holdings[..., 1]
    mine_left = among(mine, cards_left)

    out = np.zeros((count, TOKENS, WIDTH), np.float32)
    suits = out[:, :4]
    suits[..., ORDER_COLUMNS] = one_hot(SUIT_ORDER[contract], 3)
    planes = suits[..., 3:_CARDS_END].reshape(count, 4, _PLANES, 9)
    planes[:, :, :15] = BITS.take(holdings, 0)
    planes[:, :, 15] = BITS.take(mine_left, 0)
    planes[:, :, 16] = BITS.take(cards_left & -cards_left, 0)
    card_at = _CARD_AT[contract]
    when = np.zeros((count, 37), np.float32)
    when[rows, view.plays] = 1 - np.arange(36) // 4 / 9
    planes[:, :, 17] = when.take(37 * rows + card_at).reshape(count, 4, 9)
    odds = chances(possible[:, 1:], view.hand_sizes[rows, seats[:, 1:]])
    by_rival = 108 * rows[:, None, None] + 36 * np.arange(3)[:, None]
    planes[:, :, 18:] = odds = odds.take(by_rival + card_at.reshape(count, 4, 1, 9))

    by_seat = holdings[..., 2:6]
    lengths = np.bitwise_count(holdings[..., :2])
    own_melds = melds.meld_points(view.hand[:, None], view.schieber_melds)[:, 0] * view.melds_on
    multipliers = view.multipliers / stake(view)[:, None] * ~called[:, None]
    suits[..., _CARDS_END:_SUIT_END] = np.concatenate(
        [
            one_hot(tricks.LED[situation], 4)[..., None],
            multipliers[:, :4, None],
            np.bitwise_count(by_suit(view.hand & _stoeck_cards(view)))[..., None] == 2,
            lengths / 4,
            one_hot(np.minimum(lengths[..., 0], 5), 6),
            one_hot(np.minimum(lengths[..., 1] - lengths[..., 0], 5), 6),
            (by_suit(possible[:, 1:]) == 0).mT,
            odds @ np.full(9, 1 / 3, np.float32),
            by_seat & holdings[..., 6:7] != 0,
            by_seat & holdings[..., 7:8] != 0,
            np.bitwise_count(by_seat) / 3,
            (unpack(view.hand) * POINTS[contract]).reshape(count, 4, 9).sum(2, keepdims=True) / 20,
        ],
        axis=2,
        dtype=np.float32,
    )
    trumps = TRUMPS[contract]
    facts = np.column_stack(
        [
            table_facts(view, view.seat),
            multipliers[:, 4:],
            multipliers.max(1),
            np.minimum(own_melds, 200) / 100 * (view.played_count < 4),
            np.bitwise_count(view.hand & trumps) / 4,
            np.bitwise_count(left & ~view.hand & trumps) / 4,
            possible[:, 1:] & trumps[:, None] != 0,
        ]
    )
    out[:, :, _SUIT_END : _SUIT_END + facts.shape[1]] = facts.astype(np.float32)[:, None]
    out[:, 4, -1] = 1
    return out


def _stoeck_cards(table: Public) -> Array:
    """The kings and queens that make Stöck, or would if their suit were called."""
    pairs = np.where(table.contract < 0, np.bitwise_or.reduce(STOECK), STOECK[table.contract])
    return pairs * table.stoeck_on
