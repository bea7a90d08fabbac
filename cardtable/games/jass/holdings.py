"""Array helpers for the networks' features. A holding is the nine bits of one suit's cards."""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass import calls
from cardtable.games.jass.cards import ORDERS, SUIT_ORDER, by_suit, unpack
from cardtable.games.jass.state import Tricks

BITS = unpack(np.arange(512), 9).astype(np.float32)
"""A 9-bit holding as nine numbers."""
_RANKED = (BITS[:, np.array(ORDERS)] @ 2.0 ** np.arange(9)).astype(np.int16).T.ravel()
UPSIDE_DOWN = _RANKED[:512]
"""By ranked holding: the same cards, with the weakest in the lowest bit."""
ORDER_FLAGS = np.eye(3, dtype=np.float32)[SUIT_ORDER]
CARD_AT = (np.array(ORDERS)[SUIT_ORDER] + 9 * np.arange(4)[:, None]).reshape(-1, 36)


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
    """Adds a last axis of flags. A value out of range, such as -1, sets none."""
    return np.equal.outer(np.arange(size), values.T).T


def columns(parts: dict[str, Array]) -> Array:
    """Like column_stack, but filled column by column, which is faster for narrow parts."""
    return np.vstack([part.T for part in parts.values()], dtype=np.float32).T


def trick_contract(table: Tricks) -> Array:
    """The contract by which the open trick is taken; negative before the call."""
    return calls.direction(table.contract, table.turned, table.played_count >> 2)


def turns_ahead(table: Tricks) -> tuple[Array, Array]:
    """Masks of the tricks to come, from the next: those that go this way, and the other."""
    trick = table.played_count >> 2
    ahead = 255 >> trick
    other = (table.turned >> trick + 1 ^ -(table.turned >> trick & 1)) & ahead
    return ahead ^ other, other
