"""A batch of Differenzler hands: what is public, what is hidden, and what a seat knows.

Each seat plays alone, and first predicts its card points. The forehand, `first`, begins. Every
array's first axis is the row, which is one hand. A mask is a set of cards as 36 bits.
"""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import BIT
from cardtable.games.jass.state import NOT_YET, Tricks, TrickView, before_the_lead


@dataclass(frozen=True, eq=False)
class Public(Tricks):
    """Holds all that everyone knows.

    `contract` is the trump suit, and `shown` the dealer's card.
    """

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
        """Return for each row whether the next move is a prediction."""
        return self.predicted_count < 4


@dataclass(frozen=True, eq=False)
class State(Public):
    """Adds what only its own seat knows."""

    hands: Array  # by seat, as masks
    predictions: Array  # by seat, or NOT_YET


@dataclass(frozen=True, eq=False)
class View(Public, TrickView):
    """Holds what one seat knows. Of the hidden predictions it has only the seat's own."""

    prediction: Array  # or NOT_YET


def dealer(first: Array | int) -> Array | int:
    """Return the dealer, who sits before the forehand."""
    return (first - 1) % 4


def start(secret: bool, hands: Array, first: Array, marker: Array, standing: Array) -> State:
    """Return hands before the first prediction.

    `marker` is a card of the trump suit, which the open game shows. A row of `standing` has the
    four totals and the number of hands left.
    """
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
