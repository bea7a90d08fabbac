"""Seats that play unlike the network, so that what it learns of rivals holds for people too.

They count cards by the script `counter`, strictly or loosely, as in the styles of the review.
"""

import numpy as np

from cardtable.engine.batch import Array, Rng, pick
from cardtable.games.loveletter.computer.counter import CardCounter
from cardtable.games.loveletter.computer.style_model import LoveLetterStyleModel
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.view import View
from cardtable.players.network import softmax

_WEIGHTS = [style.weights[1] for style in LoveLetterStyleModel.styles if style.weights[1]]


class ScriptedSeats:
    """In a batch of rounds, this share of the seats follows the script."""

    def __init__(self, game: LoveLetter, rounds: int, share: float, rng: Rng) -> None:
        self.counter, shape = CardCounter(game.edition), (rounds, game.players)
        self.weights = rng.choice(_WEIGHTS, shape) * (rng.random(shape) < share)

    def moves(self, view: View, rounds: Array, usual: Array, rng: Rng) -> Array:
        """Return the usual moves, with the script's in the rows where such a seat is on turn."""
        weights, moves = self.weights[rounds, view.seat], usual.copy()
        if (rows := weights > 0).any():
            view = view.take(rows)
            logits = weights[rows, None] * self.counter.move_values(view)
            moves[rows] = pick(softmax(np.where(view.legal, logits, -np.inf)), rng)
        return moves
