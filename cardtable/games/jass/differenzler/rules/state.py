"""A batch of Differenzler hands: what lies open, what is hidden, and what a seat knows."""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import BIT
from cardtable.games.jass.state import NOT_YET, Tricks, TrickView, before_the_lead


@dataclass(frozen=True, eq=False)
class Public(Tricks):
    """All that everyone knows. `contract` is the trump suit, and `shown` the dealer's card."""

    secret: Array  # whether predictions are hidden; the open game rewards an exact hit
    totals: Array  # by seat, before this hand
    hands_left: Array  # with this one
    predicted_count: Array  # the seats that have predicted, from the forehand on
    heard: Array  # by seat: its prediction, or NOT_YET while that is unmade or hidden
    tricks: Array  # by seat
    card_points: Array  # by seat
    score: Array  # by seat; 0 until the hand is over

    @property
    def predicting(self) -> Array:
        """By row: whether the next move is a prediction."""
        return self.predicted_count < 4


@dataclass(frozen=True, eq=False)
class State(Public):
    """With what only its own seat knows."""

    hands: Array  # by seat, as masks
    predictions: Array  # by seat, or NOT_YET


@dataclass(frozen=True, eq=False)
class View(Public, TrickView):
    """Of the hidden predictions it has only the seat's own."""

    prediction: Array  # or NOT_YET


def dealer(first: Array | int) -> Array | int:
    """The seat before the forehand."""
    return (first - 1) % 4


def start(secret: bool, hands: Array, first: Array, marker: Array, standing: Array) -> State:
    """Hands before the first prediction. `marker` is a trump, which the open game shows."""
    count = len(hands)
    table = before_the_lead(first, marker // 9)
    table["shown"][np.arange(count), dealer(first)] = BIT[marker] * (not secret)
    return State(
        **table,
        secret=np.full(count, secret),
        totals=standing[:, :4].astype(np.int32),
        hands_left=standing[:, 4].astype(np.int8),
        predicted_count=np.zeros(count, np.int8),
        heard=np.full((count, 4), NOT_YET, np.int16),
        tricks=np.zeros((count, 4), np.int8),
        card_points=np.zeros((count, 4), np.int16),
        score=np.zeros((count, 4), np.int32),
        hands=hands.astype(np.int64),
        predictions=np.full((count, 4), NOT_YET, np.int16),
    ).freeze()
