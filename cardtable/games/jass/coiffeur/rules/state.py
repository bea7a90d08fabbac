"""A batch of Coiffeur hands: what is public, what is hidden, and what a seat knows.

The score sheet has a row for each contract, which each team must choose once in a match. A row's
factor multiplies its points. Every array's first axis runs over the hands of the batch, and a mask
is a set of cards as 36 bits.
"""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass.cards import NO_CONTRACT
from cardtable.games.jass.coiffeur.rules.moves import MOST_ROWS
from cardtable.games.jass.state import Tricks, TrickView, before_the_lead

OPEN = -1
"""On the sheet, this marks a row that the team has yet to play."""


@dataclass(frozen=True, eq=False)
class Public(Tricks):
    """Holds all that everyone knows. All sheets of a batch have the same number of rows."""

    sheet: Array  # by team and row, factor included; this hand's is written when it ends
    totals: Array  # by team, before this hand
    passes: Array  # how many seats have passed
    chooser: Array  # NOBODY until a row is chosen
    row: Array  # -1 until then
    tricks: Array  # by team
    card_points: Array  # by team
    score: Array  # by team; 0 until the hand is over

    @property
    def asked(self) -> Array:
        """Return how many seats get a turn to choose, which is two once a team's column is full."""
        return 2 * (self.sheet == OPEN).any(2).sum(1)


@dataclass(frozen=True, eq=False)
class State(Public):
    """Adds the cards that only their holders see."""

    hands: Array  # by seat, as masks


@dataclass(frozen=True, eq=False)
class View(Public, TrickView):
    """Holds what one seat knows."""

    @property
    def open_rows(self) -> Array:
        """Return which rows are open, as [hand, team, MOST_ROWS], with the viewer's team first."""
        is_open = np.zeros((len(self), 2, MOST_ROWS), bool)
        is_open[..., : self.sheet.shape[2]] = self.sheet == OPEN
        return np.where((self.seat & 1)[:, None, None], is_open[:, ::-1], is_open)


def start(hands: Array, first: Array, sheet: Array) -> State:
    """Return hands before anyone is asked. `first` is asked first, unless its column is full."""
    count = len(hands)
    full = (sheet[np.arange(count), first & 1] != OPEN).all(1)
    table = before_the_lead(first, np.full(count, NO_CONTRACT))
    return State(
        **table | {"turn": (table["first"] + full) & 3},
        sheet=sheet.astype(np.int16),
        totals=sheet.clip(0).sum(2).astype(np.int32),
        passes=np.zeros(count, np.int8),
        chooser=np.full(count, NOBODY, np.int64),
        row=np.full(count, -1, np.int64),
        tricks=np.zeros((count, 2), np.int8),
        card_points=np.zeros((count, 2), np.int16),
        score=np.zeros((count, 2), np.int32),
        hands=hands.astype(np.int64),
    ).freeze()
