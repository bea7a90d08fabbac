"""JassFormer's input: one token for each suit and one for the table.

A suit's token lists its cards strongest first and its seats from the viewer on, so that what is
learnt of one suit or seat holds for all. Any change here needs a new VERSION.
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import (
    BIT,
    OBENABE,
    ORDERS,
    POINTS,
    STOECK,
    SUIT_ORDER,
    SUIT_SHIFTS,
    TRUMPS,
    UNDENUFE,
    by_suit,
    unpack,
)
from cardtable.games.jass.schieber.rules import melds
from cardtable.games.jass.schieber.rules.state import Public
from cardtable.games.jass.schieber.rules.view import View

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
_RANKED = (BITS[:, np.array(ORDERS)] @ 2.0 ** np.arange(9)).astype(np.int16).T.ravel()
_ORDER_FLAGS = np.eye(3, dtype=np.float32)[SUIT_ORDER]
_SUIT_POINTS = POINTS.reshape(-1, 4, 9) @ BITS.T / 20
_LENGTHS = np.arange(6, dtype=np.uint8)[:, None, None]
# The seven sets of rivals that a card may be with.
_CIRCLES = unpack(np.arange(1, 8), 3).astype(np.float32)
_CARD_AT = (np.array(ORDERS)[SUIT_ORDER] + 9 * np.arange(4)[:, None]).reshape(-1, 36)
# Index -1, a card not yet played, finds the 0 at the end.
_BIT_OR_0 = np.append(BIT, 0)
_SUIT_OR_0 = np.append((511 << SUIT_SHIFTS).repeat(9), 0)


def ranked(masks: Array, contract: Array) -> Array:
    """Rows of masks as rows by suits by masks, with the strongest card in the lowest bit."""
    holdings = by_suit(masks.T)
    holdings += 512 * SUIT_ORDER.T[:, None, contract]
    return np.ascontiguousarray(_RANKED.take(holdings).transpose(2, 0, 1))


def among(holding: Array, left: Array) -> Array:
    """Ranked holdings with the gaps closed: bit n is the nth strongest card left."""
    packed, holding, left = np.zeros_like(holding), holding.copy(), left.copy()
    for place in range(8, -1, -1):
        packed = packed << (left >> place & 1) | holding >> place & 1
    return packed


def one_hot(values: Array, size: int) -> Array:
    return np.equal.outer(np.arange(size), values.T).T


def _columns(parts: list[Array]) -> Array:
    """Like column_stack, but filled column by column, which is faster for narrow parts."""
    return np.vstack([part.T for part in parts], dtype=np.float32).T


def stake(table: Public) -> Array:
    """The multiplier, or before the call the mean of those on offer."""
    offered = (table.multipliers @ np.ones(6)) / ((table.multipliers > 0) @ np.ones(6))
    return np.where(table.contract < 0, offered, table.multiplier)


def table_facts(table: Public, seat: Array) -> Array:
    """The facts that belong to no suit, as that seat counts them."""
    rows = np.arange(len(table))
    teams = 2 * rows + seats_from(seat, 2).T
    called, place = table.contract >= 0, table.played_count & 3
    caller = (table.caller - seat) & 3
    missing = (table.target - (table.totals + table.score).take(teams)) / stake(table)
    missing = missing.T.astype(np.float32)
    announced = table.announced.take(4 * rows + seats_from(seat, 4).T).T
    return _columns(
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
            table.tricks.take(teams).T == 0,
            table.card_points.take(teams).T / 80,
            np.exp(-missing / 25),
            np.exp(-missing / 100),
            np.maximum(1 - missing / 500, 0),
            announced == 20,
            announced == 50,
            announced >= 100,
        ]
    )


def chances(possible: Array, sizes: Array) -> Array:
    """Rows by rivals by cards: each card is somewhere, and each hand about as full as it is."""
    possible, sizes = possible.T.copy(), sizes.T.astype(np.float32)
    circles = np.bitwise_and.reduce(possible ^ (_CIRCLES[..., None].astype(np.int64) - 1), axis=1)
    cards = np.bitwise_count(circles)
    weight = sizes / np.maximum(np.bitwise_count(possible), 1)
    for _ in range(3):
        share = cards / np.maximum(_CIRCLES @ weight, 1e-6)
        weight = sizes / np.maximum(_CIRCLES.T @ share, 1e-6)
    claims = unpack(possible) * weight[..., None]
    claims /= np.maximum(claims.sum(0), 1e-6)
    return claims.swapaxes(0, 1)


def _tokens_with(planes: Array) -> Array:
    """Tokens that are empty but for these first planes, written in one pass.

    The whole array is read as runs of nine, shifted so that each plane is one of them.
    """
    runs = np.zeros(len(planes) * TOKENS * WIDTH // 9 + 1, np.intp)
    runs[1:].reshape(-1, TOKENS, WIDTH // 9)[:, :4, : planes.shape[2]] = planes
    shift = ORDER_COLUMNS.stop
    return BITS.take(runs, 0).ravel()[9 - shift : -shift].reshape(-1, TOKENS, WIDTH)


def features(view: View) -> Array:
    count = len(view)
    rows = np.arange(count)[:, None]
    seats = seats_from(view.seat, 4)
    contract, situation = view.contract, view.situation
    called, place = contract >= 0, view.played_count & 3

    by_trick = view.plays.T.copy().reshape(9, 4, count)
    bits = _BIT_OR_0.take(by_trick)
    leads, whole_tricks = bits[:, 0].sum(0), bits.sum(1)
    off_suit = (whole_tricks & ~_SUIT_OR_0.take(by_trick[:, 0])).sum(0)
    on_table = whole_tricks[np.minimum(view.played_count // 4, 8), rows[:, 0]]
    in_turn = 4 * rows.T + seats.T
    played, possible = view.played.take(in_turn), view.possible.take(in_turn)
    left = np.bitwise_or.reduce(possible)
    masks = [
        view.hand,
        left,
        *played,
        leads,
        off_suit,
        *(played[1:] & on_table),
        _BIT_OR_0[tricks.TOP[situation]],
        tricks.BEATING[situation] * (place > 0) & left,
        view.legal[:, :36] @ BIT,
        view.shown[rows[:, 0], view.seat],
    ]
    holdings = ranked(np.stack([*masks, *possible[1:]]).T, contract)
    mine, cards_left, rivals = holdings[..., 0], holdings[..., 1], holdings[..., 15:].copy()
    holdings[..., 15], holdings[..., 16] = among(mine, cards_left), cards_left & -cards_left

    out = _tokens_with(holdings[..., :17])
    suits = out[:, :4]
    suits[..., ORDER_COLUMNS] = _ORDER_FLAGS.take(contract, 0)
    planes = suits[..., 3:_CARDS_END].reshape(count, 4, _PLANES, 9)
    when = np.zeros((count, 37), np.float32)
    when.ravel()[37 * rows + view.plays] = 1 - np.arange(36, dtype=np.float32) // 4 / 9
    planes[:, :, 17] = when.take(37 * rows + _CARD_AT.take(contract, 0)).reshape(count, 4, 9)
    odds = chances((1 << SUIT_SHIFTS) @ rivals, 9 - np.bitwise_count(played[1:]).T)
    odds = odds.swapaxes(0, 1).reshape(3, count, 4, 9)
    planes[:, :, 18:] = odds.transpose(1, 2, 0, 3)

    # From here on the columns come first, so that each is one long run.
    by_mask = holdings[..., :8].transpose(2, 0, 1).copy()
    by_seat, lengths = by_mask[2:6], np.bitwise_count(by_mask[:2])
    own_melds = melds.meld_points(view.hand[:, None], view.schieber_melds)[:, 0] * view.melds_on
    multipliers = (view.multipliers.T * (~called / stake(view))).T
    suits[..., _CARDS_END:_SUIT_END] = np.concatenate(
        [
            [one_hot(tricks.LED[situation], 4)],
            [multipliers[:, :4]],
            [np.bitwise_count(by_suit(view.hand & _stoeck_cards(view))).T == 2],
            lengths / np.float32(4),
            np.minimum(lengths[0], 5) == _LENGTHS,
            np.minimum(lengths[1] - lengths[0], 5) == _LENGTHS,
            (rivals == 0).transpose(2, 0, 1),
            (odds.reshape(-1, 9) @ np.full(9, 1 / 3, np.float32)).reshape(3, count, 4),
            by_seat & by_mask[6] != 0,
            by_seat & by_mask[7] != 0,
            np.bitwise_count(by_seat) / np.float32(3),
            [_SUIT_POINTS[contract[:, None], np.arange(4), by_suit(view.hand).T]],
        ],
        dtype=np.float32,
    ).transpose(1, 2, 0)
    trumps = TRUMPS[contract]
    facts = _columns(
        [
            table_facts(view, view.seat),
            multipliers[:, 4:],
            multipliers.T.copy().max(0),
            np.minimum(own_melds, 200) / 100 * (view.played_count < 4),
            np.bitwise_count(view.hand & trumps) / 4,
            np.bitwise_count(left & ~view.hand & trumps) / 4,
            (possible[1:] & trumps != 0).T,
        ]
    )
    out[:, :, _SUIT_END : _SUIT_END + facts.shape[1]] = facts.copy()[:, None]
    out[:, 4, -1] = 1
    return out


def _stoeck_cards(table: Public) -> Array:
    """The kings and queens that make Stöck, or would if their suit were called."""
    pairs = np.where(table.contract < 0, np.bitwise_or.reduce(STOECK), STOECK[table.contract])
    return pairs * table.stoeck_on
