"""What a hand's points are worth in the race for the match."""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.schieber.computer.features import stake
from cardtable.games.jass.schieber.rules.state import Public

_NEAR_THE_END = 330
_LUMP = 70


def hand_worth(table: Public, score: Array) -> Array:
    """What the hand is worth to team 0 if it ends with this score, in points.

    Far from the target that is its lead. Near it, it is the change in its chance to win the
    match, scaled to about the same size. The chance takes the match for a race in lumps of points.
    """
    lump = _LUMP * stake(table)

    def chance(missing: Array) -> Array:
        spread = np.sqrt(lump * np.maximum(missing, 1).sum(1))
        race = (1 - np.tanh(0.85 * (missing[:, 0] - missing[:, 1]) / spread)) / 2
        return np.where(missing[:, 0] <= 0, 1, np.where(missing[:, 1] <= 0, 0, race))

    missing = table.target[:, None] - table.totals
    scale = np.sqrt(2 * np.pi * lump * np.maximum(missing.sum(1), lump))
    for_the_match = scale * (chance(missing - score) - chance(missing))
    near = missing.min(1) < _NEAR_THE_END * stake(table)
    return np.where(near, for_the_match, score @ [1, -1])
