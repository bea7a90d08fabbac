"""Array helpers for the inputs of the Jass networks.

A mask is a set of cards as 36 bits, and a holding is the nine bits of one suit. A *ranked* holding
has them in order of strength under the contract, with the strongest card in the lowest bit, so that
a network sees every suit and contract alike. In the calls Slalom and Guschti the ranking turns
upside down for some tricks. A row is one hand of a batch.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass import calls
from cardtable.games.jass.cards import ORDERS, SUIT_ORDER, by_suit, unpack
from cardtable.games.jass.state import Tricks

BITS = unpack(np.arange(512), 9).astype(np.float32)
"""This turns a 9-bit holding into nine numbers."""
_RANKED = (BITS[:, np.array(ORDERS)] @ 2.0 ** np.arange(9)).astype(np.int16).T.ravel()
REVERSED = _RANKED[:512]
"""This turns a ranked holding into the same cards with the weakest in the lowest bit."""
ORDER_FLAGS = np.eye(3, dtype=np.float32)[SUIT_ORDER]
"""This says which of ORDERS a suit follows, one-hot, as [contract, suit, order]."""
CARD_AT = (np.array(ORDERS)[SUIT_ORDER] + 9 * np.arange(4)[:, None]).reshape(-1, 36)
"""This holds each suit's cards, strongest first, as [contract, 36]."""


def ranked(masks: Array, contract: Array) -> Array:
    """Turn masks as [row, mask] into ranked holdings as [row, suit, mask]."""
    holdings = by_suit(masks.T)
    holdings += 512 * SUIT_ORDER.T[:, None, contract]
    return np.ascontiguousarray(_RANKED.take(holdings).transpose(2, 0, 1))


def close_gaps(holding: Array, left: Array) -> Array:
    """Return ranked holdings with the gaps closed, so that bit n is the nth strongest card left."""
    packed, holding, left = np.zeros_like(holding), holding.copy(), left.copy()
    for place in range(8, -1, -1):
        packed = packed << (left >> place & 1) | holding >> place & 1
    return packed


def one_hot(values: Array, size: int) -> Array:
    """Add a last axis of flags. A value out of range, such as -1, sets none."""
    return np.equal.outer(np.arange(size), values.T).T


def columns(parts: dict[str, Array]) -> Array:
    """Stack the parts as [row, column]. For narrow parts this is faster than `column_stack`."""
    return np.vstack([part.T for part in parts.values()], dtype=np.float32).T


def trick_contract(table: Tricks) -> Array:
    """Return the contract by which the open trick is taken. It is negative before the call."""
    return calls.direction(table.contract, table.turned, table.played_count >> 2)


def turns_ahead(table: Tricks) -> tuple[Array, Array]:
    """Return two bit sets of the later tricks: those that go the open one's way, and the rest."""
    trick = table.played_count >> 2
    ahead = 255 >> trick
    other = (table.turned >> trick + 1 ^ -(table.turned >> trick & 1)) & ahead
    return ahead ^ other, other
