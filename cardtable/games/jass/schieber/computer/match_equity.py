"""Match equity for Schieber: what a hand's score does for the chance to win the whole match.

Search, training and the review value a hand's end by it. The chances are normal approximations,
with tanh in place of the distribution function. The `stake` is the contract's multiplier, and Stöck
is a bonus for the king and queen of trumps. A row is one hand of a batch.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import STOECK_POINTS
from cardtable.games.jass.partnership.features import callers_only, stake
from cardtable.games.jass.partnership.state import Public

_NEAR_THE_END = 330
_SCORE_STEP = 70
"""The model lets unmultiplied points fall to one team or the other in steps of this size."""
_ALL_CARDS = 157
_LEAD_DEVIATION = 100
"""This is about one standard deviation of a hand's lead, unmultiplied."""
_POINTS_WEIGHT = 0.25
"""This share of a closing hand's equity stays with its points, so that nobody gives up."""


def _closing_equity(table: Public, lead: Array) -> Array:
    """Return the change in the chance to be ahead after a fixed number of hands, in points."""
    deviation, before = _LEAD_DEVIATION * stake(table), table.totals @ [1, -1]

    def chance(ahead: Array, hands: Array) -> Array:
        return np.tanh(0.85 * ahead / (deviation * np.sqrt(hands.clip(0)) + 0.01)) / 2

    gain = chance(before + lead, table.hands_left - 1) - chance(before, table.hands_left)
    scale = deviation * np.sqrt(2 * np.pi * table.hands_left)
    return _POINTS_WEIGHT * lead + (1 - _POINTS_WEIGHT) * scale * gain


def match_at_stake(table: Public) -> Array:
    """Return whether card points and Stöck could end the match in this hand."""
    missing = table.target - table.totals.max(1)
    return (missing <= (_ALL_CARDS + STOECK_POINTS) * stake(table)) | (table.hands_left == 1)


def hand_equity(table: Public, score: Array) -> Array:
    """Return the hand's value to team 0, in points, if it ends with `score`, as [row, team].

    Far from the target that is its lead. Near it, it is the change in its chance to win the match,
    scaled to about the same size. Where only the caller's team scores, it is the lead that its
    points would give.
    """
    step = _SCORE_STEP * stake(table)

    def chance(missing: Array) -> Array:
        spread = np.sqrt(step * np.maximum(missing, 1).sum(1))
        wins = (1 - np.tanh(0.85 * (missing[:, 0] - missing[:, 1]) / spread)) / 2
        return np.where(missing[:, 0] <= 0, 1, np.where(missing[:, 1] <= 0, 0, wins))

    missing = table.target[:, None] - table.totals
    scale = np.sqrt(2 * np.pi * step * np.maximum(missing.sum(1), step))
    for_the_match = scale * (chance(missing - score) - chance(missing))
    near = missing.min(1) < _NEAR_THE_END * stake(table)
    lead, closing = score @ [1, -1], (table.hands_left == 1) | (table.hands_left == 2)
    callers = np.where(table.caller & 1, _ALL_CARDS - 2 * score[:, 1], 2 * score[:, 0] - _ALL_CARDS)
    return np.select(
        [near, closing, callers_only(table)],
        [for_the_match, _closing_equity(table, lead), callers],
        lead,
    )
