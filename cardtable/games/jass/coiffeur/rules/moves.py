"""The rows of Coiffeur's score sheet, and its moves, as integers.

A card is its own move, and then come the pass and the choices. A choice takes a row, and makes the
call (the contract) that is played for it. A joker row allows any plain contract. A row's factor,
which multiplies its points, is its number plus one. The glossary in docs/architecture.md explains
the Jass terms.
"""

import numpy as np

from cardtable.games.jass.calls import CALL_NAMES, KIND, KINDS, turned_tricks
from cardtable.games.jass.cards import CARD_NAMES, CONTRACTS

_PLAIN = "diamonds", "hearts", "spades", "clubs", "obenabe", "undenufe"
ROWS = {
    "eight": (*_PLAIN, "joker 7", "joker 8"),
    "ten": (*_PLAIN, "slalom", "guschti", "joker 9", "joker 10"),
}
MOST_ROWS = max(map(len, ROWS.values()))
# Each choice is its name, its row's name and its call. A new one goes at the end.
_CHOICES = [(name, KINDS[KIND[call]], call) for call, name in enumerate(CALL_NAMES)] + [
    (f"joker {factor} {name}", f"joker {factor}", call)
    for factor in range(7, 11)
    for call, name in enumerate(CONTRACTS)
]
PASS = len(CARD_NAMES)
MOVE_NAMES = (*CARD_NAMES, "pass", *(name for name, _, _ in _CHOICES))
_ROW_NUMBERS = {name: row for names in ROWS.values() for row, name in enumerate(names)}
_ROW_NAMES = [""] * (PASS + 1) + [row for _, row, _ in _CHOICES]
ROW = np.array([_ROW_NUMBERS.get(name, -1) for name in _ROW_NAMES])
"""This holds for each move the row that it chooses, or -1."""
CALLED = np.array([-1] * (PASS + 1) + [call for _, _, call in _CHOICES])
"""This holds for each move the call that it makes, or -1."""
CHOICES = {len(names): np.isin(_ROW_NAMES, names) for names in ROWS.values()}
"""For a sheet of so many rows, this says of each move whether it is a choice there."""
TURNED = turned_tricks(guschti_after=5)
