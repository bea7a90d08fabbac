"""What search and review need from a game's network."""

from typing import Any, Protocol

import numpy as np

from cardtable.engine.batch import Array, Batch, Rng
from cardtable.engine.game import AnyGame
from cardtable.players.network import Network
from cardtable.players.playouts import Horizon, play_on

DOUBT = 0.03
"""Mixed into every belief: people play cards that the network never would."""


class Imagination(Protocol):
    """Imagines the hidden cards, and values how it ends. A view has one row, and is on turn.

    Views and states are `Any` here, so that a game can ask for its own kind.
    """

    game: AnyGame
    network: Network

    def imagine(self, view: Any, count: int, rng: Rng) -> Batch:
        """So many states that fit the view, drawn by the network's beliefs."""

    def try_moves(self, view: Any, deals: Any, moves: Array, rng: Rng) -> Any:
        """The ends of every deal after each move in turn, as `worth` reads them."""
        horizon = self.horizon(view)
        return self.foresee(play_on(self.game, self.playouts(view), deals, moves, horizon, rng))

    def foresee(self, stops: Any) -> Any:
        """Adds what a value network expects of the hands that were not played to their end."""
        return stops

    def playouts(self, view: Any) -> Network:
        """Who plays the imagined deals on."""
        return self.network

    def horizon(self, view: Any) -> Horizon:
        """Where a playout may stop, in a game that can value an unfinished hand."""
        return lambda state: state.finished

    def worth(self, view: Any, ends: Any) -> Array:
        """What each end is worth to the viewer, with the match in mind."""

    def length(self, view: Any) -> float:
        """About how many choices a playout from here takes."""

    def is_last_move(self, view: Any) -> bool:
        """Whether the hand ends with it, so that every move is cheap to try."""
        return False

    def twins(self, view: Any) -> Array:
        """For each move, the first of the moves that amount to the same."""
        return np.arange(view.legal.shape[1])

    def scruples(self, view: Any) -> Array:
        """For each move, the worth that it is owed for being what others expect."""
        return np.zeros(view.legal.shape[1])
