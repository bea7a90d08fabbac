"""A batch of Jass hands: what lies open, and what is hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass.calls import KIND, SLALOM
from cardtable.games.jass.cards import NO_CONTRACT
from cardtable.games.jass.schieber.rules.presets import Rules
from cardtable.games.jass.table import NOT_YET, Tricks, before_the_lead

NO_TARGET = 10**9
"""Of a match that is a number of hands."""


class Sum(IntEnum):
    """The sources of a hand's points, in the order in which they are added."""

    STOECK = 0
    MELDS = 1
    CARDS = 2
    LAST_TRICK = 3
    MATCH = 4


@dataclass(frozen=True, eq=False)
class Public(Tricks):
    """All that everyone at the table knows. The rules may differ from row to row."""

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
    hands_left: Array  # with this one; 0 in a race to the target
    no_match_bonus: Array
    trick_first: Array
    kit_undertrumps: Array
    turning_multipliers: Array  # of Slalom and Guschti

    @property
    def offers(self) -> Array:
        """Rows by calls: the multiplier, or 0 for a call that the rules leave out."""
        return np.hstack([self.multipliers, self.turning_multipliers])[:, KIND]

    @property
    def caller(self) -> Array:
        """Who has called, or is to call: the forehand, or after a push its partner."""
        return (self.first + 2 * self.pushed) & 3


@dataclass(frozen=True, eq=False)
class State(Public):
    """With the cards that only their holders see."""

    hands: Array  # by seat, as masks

    @property
    def dealt(self) -> Array:
        """By seat: all nine cards, played or not."""
        return self.hands | self.played


def start(rules: Sequence[Rules], hands: Array, first: Array, standing: Array) -> State:
    """Hands before the call, under one Rules for all rows or one for each.

    `standing` has the totals and, if the match is a number of hands, how many are left.
    """
    count = len(hands)

    def rule(name: str) -> Array:
        values = np.array([getattr(each, name) for each in rules])
        return values.repeat(count // len(rules), axis=0)

    def full(value: int, *shape: int, dtype: type = np.int64) -> Array:
        return np.full((count, *shape), value, dtype)

    multipliers = rule("multipliers").astype(np.int8)
    return State(
        **before_the_lead(first, full(NO_CONTRACT)),
        multipliers=multipliers[:, :SLALOM].copy(),
        turning_multipliers=multipliers[:, SLALOM:].copy(),
        target=np.where(rule("length") > 0, NO_TARGET, rule("target")),
        schieber_melds=rule("schieber_melds"),
        must_overtrump=rule("must_overtrump"),
        melds_on=rule("melds"),
        stoeck_on=rule("stoeck"),
        totals=standing[:, :2].astype(np.int32),
        hands_left=standing[:, 2:].sum(1).astype(np.int8),
        no_match_bonus=~rule("match_bonus"),
        trick_first=rule("trick_first"),
        kit_undertrumps=rule("kit_undertrumps"),
        pushed=full(False, dtype=bool),
        multiplier=full(0, dtype=np.int32),
        announced=full(NOT_YET, 4, dtype=np.int16),
        stoeck_seat=full(NOBODY, dtype=np.int8),
        tricks=full(0, 2, dtype=np.int8),
        card_points=full(0, 2, dtype=np.int16),
        sums=full(0, 2, len(Sum), dtype=np.int16),
        score=full(0, 2, dtype=np.int32),
        hands=hands.astype(np.int64),
    ).freeze()
