"""A batch of Jass hands: what lies open, and what is hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from cardtable.engine.batch import NOBODY, Array, Batch
from cardtable.games.jass.cards import BIT, NO_CONTRACT
from cardtable.games.jass.schieber.rules.presets import Rules

NOT_YET = -1


class Sum(IntEnum):
    """The sources of a hand's points, in the order in which they are added."""

    STOECK = 0
    MELDS = 1
    CARDS = 2
    LAST_TRICK = 3
    MATCH = 4


@dataclass(frozen=True, eq=False)
class Public(Batch):
    """All that everyone at the table knows. The rules may differ from row to row."""

    multipliers: Array  # by contract
    target: Array
    schieber_melds: Array
    must_overtrump: Array
    melds_on: Array
    stoeck_on: Array

    totals: Array  # by team, before this hand
    first: Array
    pushed: Array
    contract: Array
    multiplier: Array  # 0 until the call

    played_count: Array
    plays: Array  # the cards in the order played, then NOT_YET
    players: Array  # who played each
    played: Array  # by seat, as masks
    lacks: Array  # by seat: the cards that its play and its melds rule out

    situation: Array  # of the open trick; see tricks.py
    taker: Array  # who is taking the open trick, or took the last
    pot: Array  # the card points in the open trick

    announced: Array  # by seat: its best meld's points, or NOT_YET
    shown: Array  # by seat: the cards of its scored melds
    stoeck_seat: Array  # NOBODY until Stöck is scored
    tricks: Array  # by team
    card_points: Array  # by team, even of a trick that came too late to be scored
    sums: Array  # by team and Sum, unmultiplied
    score: Array  # by team, multiplied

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


def hand_masks(cards: Array) -> Array:
    """Rows of 36 cards, nine for each seat in turn, as rows of four masks."""
    return BIT.take(cards).reshape(-1, 4, 9) @ np.ones(9, np.int64)


def start(rules: Sequence[Rules], hands: Array, first: Array, totals: Array) -> State:
    """Hands before the call, under one Rules for all rows or one for each."""
    count = len(hands)

    def rule(name: str) -> Array:
        values = np.array([getattr(each, name) for each in rules])
        return values.repeat(count // len(rules), axis=0)

    def full(value: int, *shape: int, dtype: type = np.int64) -> Array:
        return np.full((count, *shape), value, dtype)

    return State(
        turn=first.astype(np.int64),
        multipliers=rule("multipliers").astype(np.int8),
        target=rule("target"),
        schieber_melds=rule("schieber_melds"),
        must_overtrump=rule("must_overtrump"),
        melds_on=rule("melds"),
        stoeck_on=rule("stoeck"),
        totals=totals.astype(np.int32),
        first=first.astype(np.int64),
        pushed=full(False, dtype=bool),
        contract=full(NO_CONTRACT),
        multiplier=full(0, dtype=np.int32),
        played_count=full(0),
        plays=full(NOT_YET, 36, dtype=np.int8),
        players=full(NOBODY, 36, dtype=np.int8),
        played=full(0, 4),
        lacks=full(0, 4),
        situation=full(0),
        taker=full(NOBODY),
        pot=full(0, dtype=np.int16),
        announced=full(NOT_YET, 4, dtype=np.int16),
        shown=full(0, 4),
        stoeck_seat=full(NOBODY, dtype=np.int8),
        tricks=full(0, 2, dtype=np.int8),
        card_points=full(0, 2, dtype=np.int16),
        sums=full(0, 2, len(Sum), dtype=np.int16),
        score=full(0, 2, dtype=np.int32),
        hands=hands.astype(np.int64),
    ).freeze()
