"""The calls of Jass: a plain contract, or one whose direction turns in mid-hand.

A call is a number, and the first six are the plain contracts themselves: four trump suits, Obenabe
(no trumps, high cards win) and Undenufe (no trumps, low cards win). Slalom alternates between those
two directions with every trick, and Guschti changes once. Both are stored as the contract of their
first trick, which settles the card points, and a mask of the turned tricks.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import CONTRACTS, OBENABE, UNDENUFE

KINDS = (*CONTRACTS, "slalom", "guschti")
"""Each of these has a multiplier of its own in Schieber, or a row in Coiffeur."""
SLALOM, GUSCHTI = KINDS.index("slalom"), KINDS.index("guschti")
# For each call, these give its place in KINDS and the contract of its first trick.
KIND = np.array([*range(6), SLALOM, SLALOM, GUSCHTI, GUSCHTI])
OPENING = np.array([*range(6), OBENABE, UNDENUFE, OBENABE, UNDENUFE])
CALL_NAMES = (*CONTRACTS, *(f"{k} {way}" for k in KINDS[SLALOM:] for way in CONTRACTS[OBENABE:]))
_EVERY_OTHER = 0b010101010


def turned_tricks(guschti_after: int) -> Array:
    """Return a mask for each call, whose bit n is set if trick n goes against the first trick."""
    return np.select([KIND == SLALOM, KIND == GUSCHTI], [_EVERY_OTHER, 511 & -1 << guschti_after])


def direction(contract: Array, turned: Array, trick: Array | int) -> Array:
    """Return the contract by which that trick, counted from 0, is taken."""
    return contract ^ (turned >> trick & 1)


def call_of(contract: Array, turned: Array) -> Array:
    """Return the call that gave this contract and these turned tricks.

    It is negative before one.
    """
    return contract + 2 * (turned != 0) * (2 - (turned == _EVERY_OTHER))
