"""Moves as integers: a card is its own number, and the calls follow."""

import numpy as np

from cardtable.games.jass.cards import CARD_NAMES, CONTRACTS

# Networks and stored reviews know a move by its place here, so a new one goes at the end.
_CALL_NAMES = ("spades", "hearts", "clubs", "diamonds", "obenabe", "undenufe", "push")
MOVE_NAMES = (*CARD_NAMES, *_CALL_NAMES)
FIRST_CALL, PUSH = len(CARD_NAMES), MOVE_NAMES.index("push")
CALLS = np.array([MOVE_NAMES.index(name) for name in CONTRACTS])
"""By contract: the move that calls it."""
CALLED = np.array([CONTRACTS.index(name) if name in CONTRACTS else -1 for name in MOVE_NAMES])
"""By move: the contract that it calls, or -1."""
