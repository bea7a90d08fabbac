"""The whole state of a batch of Schieber hands, hidden cards included, and how they start.

Players never get it, but only a view. Every array's first axis is the row, which is one hand. A
mask is a set of cards as 36 bits.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.calls import SLALOM
from cardtable.games.jass.partnership.state import NO_TARGET, Public, before_the_call
from cardtable.games.jass.schieber.rules.presets import Rules


@dataclass(frozen=True, eq=False)
class State(Public):
    """Adds to the public state the cards that only their holders see."""

    hands: Array  # by seat, as masks

    @property
    def dealt(self) -> Array:
        """Return the mask of all nine cards, played or not, as [row, seat]."""
        return self.hands | self.played

    @property
    def declarable(self) -> Array:
        """Return the mask of the cards that count for melds and Stöck, as [row, seat]."""
        return self.dealt


@dataclass(frozen=True, eq=False)
class PartlyKnownState(State):
    """Holds hands from records in which some seats' cards were unknown, and have been filled in.

    Such a seat declares only the cards that it has shown, and Stöck once it has played both. So
    nothing that the table sees depends on how its other cards were filled in.
    """

    declared: Array  # by seat, as masks; the whole deck for a seat whose cards are known

    @property
    def declarable(self) -> Array:
        return self.dealt & self.declared


def start(rules: Sequence[Rules], hands: Array, first: Array, standing: Array) -> State:
    """Return hands before the call, under one `Rules` for all rows or one for each.

    `first` is the seat that is asked to call. A row of `standing` has the teams' totals and, if the
    match is a number of hands, how many are left.
    """

    def rule(name: str) -> Array:
        values = np.array([getattr(each, name) for each in rules])
        return values.repeat(len(hands) // len(rules), axis=0)

    multipliers = rule("multipliers").astype(np.int8)
    by_the_rules = {
        "multipliers": multipliers[:, :SLALOM].copy(),
        "turning_multipliers": multipliers[:, SLALOM:].copy(),
        "target": np.where(rule("length") > 0, NO_TARGET, rule("target")).astype(np.int64),
        "schieber_melds": rule("schieber_melds"),
        "must_overtrump": rule("must_overtrump"),
        "melds_on": rule("melds"),
        "stoeck_on": rule("stoeck"),
        "totals": standing[:, :2].astype(np.int32),
        "hands_left": standing[:, 2:].sum(1).astype(np.int8),
        "no_match_bonus": ~rule("match_bonus"),
        "trick_first": rule("trick_first"),
        "kit_undertrumps": rule("kit_undertrumps"),
    }
    return State(**before_the_call(first) | by_the_rules, hands=hands.astype(np.int64)).freeze()
