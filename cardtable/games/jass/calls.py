"""What can be called: a plain contract, or one whose direction turns in mid-hand.

A call is a number, and the first six are the plain contracts themselves. Slalom and Guschti have
the contract of their first trick, which settles the card points, and a mask of turned tricks.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import CONTRACTS, OBENABE, UNDENUFE

KINDS = (*CONTRACTS, "slalom", "guschti")
"""What has a multiplier or a row of its own."""
SLALOM, GUSCHTI = KINDS.index("slalom"), KINDS.index("guschti")
# By call.
KIND = np.array([*range(6), SLALOM, SLALOM, GUSCHTI, GUSCHTI])
OPENING = np.array([*range(6), OBENABE, UNDENUFE, OBENABE, UNDENUFE])
CALL_NAMES = (*CONTRACTS, *(f"{k} {way}" for k in KINDS[SLALOM:] for way in CONTRACTS[OBENABE:]))
_EVERY_OTHER = 0b010101010


def turned_tricks(guschti_after: int) -> Array:
    """By call: bit n is set if trick n goes against the first trick's direction."""
    return np.select([KIND == SLALOM, KIND == GUSCHTI], [_EVERY_OTHER, 511 & -1 << guschti_after])


def direction(contract: Array, turned: Array, trick: Array | int) -> Array:
    """The contract by which that trick, counted from 0, is taken."""
    return contract ^ (turned >> trick & 1)


def call_of(contract: Array, turned: Array) -> Array:
    """The call that gave these; negative before it."""
    return contract + 2 * (turned != 0) * (2 - (turned == _EVERY_OTHER))
