"""What a hand's points are worth in the race for the match."""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import STOECK_POINTS
from cardtable.games.jass.partnership.features import callers_only, stake
from cardtable.games.jass.partnership.state import Public

_NEAR_THE_END = 330
_LUMP = 70
_ALL_CARDS = 157
_SWING = 100
"""About one standard deviation of a hand's lead, unmultiplied."""
_FOR_THE_SHEET = 0.25
"""The share of a closing hand's worth that stays with its points, so that nobody gives up."""


def _closing_worth(table: Public, lead: Array) -> Array:
    """In a match of so many hands: the change in the chance to be ahead after the last."""
    swing, before = _SWING * stake(table), table.totals @ [1, -1]

    def chance(ahead: Array, hands: Array) -> Array:
        return np.tanh(0.85 * ahead / (swing * np.sqrt(hands.clip(0)) + 0.01)) / 2

    gain = chance(before + lead, table.hands_left - 1) - chance(before, table.hands_left)
    scale = swing * np.sqrt(2 * np.pi * table.hands_left)
    return _FOR_THE_SHEET * lead + (1 - _FOR_THE_SHEET) * scale * gain


def match_at_stake(table: Public) -> Array:
    """Whether card points and Stöck could end the match in this hand."""
    missing = table.target - table.totals.max(1)
    return (missing <= (_ALL_CARDS + STOECK_POINTS) * stake(table)) | (table.hands_left == 1)


def hand_equity(table: Public, score: Array) -> Array:
    """What the hand is worth to team 0 if it ends with this score, in points.

    Far from the target that is its lead. Near it, it is the change in its chance to win the
    match, scaled to about the same size. The chance takes the match for a race in lumps of points.
    Where only the caller's team scores, it is the lead that its points would give.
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
    lead, closing = score @ [1, -1], (table.hands_left == 1) | (table.hands_left == 2)
    callers = np.where(table.caller & 1, _ALL_CARDS - 2 * score[:, 1], 2 * score[:, 0] - _ALL_CARDS)
    return np.select(
        [near, closing, callers_only(table)],
        [for_the_match, _closing_worth(table, lead), callers],
        lead,
    )
