"""The moves of a Jass in two teams as integers: a card is its own number, and the calls follow.

A call names the contract, such as the trump suit. To push is to leave the call to one's partner.
"""

import numpy as np

from cardtable.games.jass.calls import CALL_NAMES, turned_tricks
from cardtable.games.jass.cards import CARD_NAMES

# Networks and stored reviews know a move by its place here, so a new one goes at the end.
MOVE_NAMES = (*CARD_NAMES, *CALL_NAMES[:6], "push", *CALL_NAMES[6:])
FIRST_CALL, PUSH = len(CARD_NAMES), MOVE_NAMES.index("push")
CALLS = np.array([MOVE_NAMES.index(name) for name in CALL_NAMES])
"""This holds for each call the move that makes it."""
CALLED = np.array([CALL_NAMES.index(name) if name in CALL_NAMES else -1 for name in MOVE_NAMES])
"""This holds for each move the call that it makes, or -1."""
TURNED = turned_tricks(guschti_after=4)
"""This holds for each call the bit set of the tricks whose ranking is reversed (see calls.py)."""
