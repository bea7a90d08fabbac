"""The public state of a Jass hand in two teams, and one seat's view of it.

Schieber's rules run on these arrays, and Coiffeur translates its views into them to use the same
computers. Every array's first axis is the row, which is one hand of a batch. Seats 0 and 2 are team
0. The glossary in docs/architecture.md explains the Jass terms.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass.calls import KIND, KINDS, SLALOM
from cardtable.games.jass.cards import NO_CONTRACT
from cardtable.games.jass.state import NOT_YET, Tricks, TrickView, before_the_lead

NO_TARGET = 10**9
"""This stands in for the target score where a match is a number of hands."""


class Sum(IntEnum):
    """Names the sources of a hand's points, in the order in which they are added."""

    STOECK = 0
    MELDS = 1
    CARDS = 2
    LAST_TRICK = 3
    MATCH = 4


@dataclass(frozen=True, eq=False)
class Public(Tricks):
    """Holds all that everyone at the table knows. The rules may differ from row to row."""

    multipliers: Array  # by plain contract
    target: Array
    schieber_melds: Array
    must_overtrump: Array
    melds_on: Array
    stoeck_on: Array

    totals: Array  # by team, before this hand
    pushed: Array
    multiplier: Array  # 0 until the call
    announced: Array  # by seat: its best meld's points, or NOT_YET
    stoeck_seat: Array  # NOBODY until Stöck is scored
    tricks: Array  # by team
    card_points: Array  # by team, even of a trick that came too late to be scored
    sums: Array  # by team and Sum, unmultiplied
    score: Array  # by team, multiplied
    hands_left: Array  # with this one; 0 in a match that is played to a target
    no_match_bonus: Array
    trick_first: Array
    kit_undertrumps: Array
    turning_multipliers: Array  # of Slalom and Guschti

    @property
    def offers(self) -> Array:
        """Return the multipliers as [row, call], with 0 for a call that the rules leave out."""
        return np.hstack([self.multipliers, self.turning_multipliers])[:, KIND]

    @property
    def caller(self) -> Array:
        """Return who has called, or is to call: the forehand, or after a push its partner."""
        return (self.first + 2 * self.pushed) & 3


@dataclass(frozen=True, eq=False)
class View(Public, TrickView):
    """Holds what one seat knows. `shown` has the cards of the melds that were scored."""


def before_the_call(first: Array) -> dict[str, Any]:
    """Return the arrays of `Public` for fresh hands under the plainest rules.

    The six plain contracts count once, there are no melds and no Stöck, and no match goes on.
    """

    def full(value: int, dtype: type, *shape: int) -> Array:
        return np.full((len(first), *shape), value, dtype)

    switches = "schieber_melds must_overtrump melds_on stoeck_on no_match_bonus trick_first"
    return before_the_lead(first, full(NO_CONTRACT, np.int64)) | {
        **{name: full(False, bool) for name in [*switches.split(), "kit_undertrumps", "pushed"]},
        "multipliers": full(1, np.int8, SLALOM),
        "turning_multipliers": full(0, np.int8, len(KINDS) - SLALOM),
        "target": full(NO_TARGET, np.int64),
        "totals": full(0, np.int32, 2),
        "hands_left": full(0, np.int8),
        "multiplier": full(0, np.int32),
        "announced": full(NOT_YET, np.int16, 4),
        "stoeck_seat": full(NOBODY, np.int8),
        "tricks": full(0, np.int8, 2),
        "card_points": full(0, np.int16, 2),
        "sums": full(0, np.int16, 2, len(Sum)),
        "score": full(0, np.int32, 2),
    }
