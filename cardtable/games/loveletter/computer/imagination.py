"""Imagining the rivals' cards by the network's beliefs."""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.computer import forecast
from cardtable.games.loveletter.computer.imagine import imagine
from cardtable.games.loveletter.computer.sense import sensible
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.cards import IN_MASK
from cardtable.games.loveletter.rules.state import State
from cardtable.games.loveletter.rules.view import View
from cardtable.players.imagination import DOUBT, Imagination
from cardtable.players.network import Network, ValueNetwork, softmax
from cardtable.players.playouts import Horizon

NETWORK, VALUES = "nfsp", "loveletter-values"


class LoveLetterNetwork(Network):
    """Makes no silly move. A best response is a yardstick, so it stays as it was trained."""

    def sensible(self, view: View) -> Array:
        return sensible(view) if self.samples else view.legal


@dataclass(frozen=True, eq=False)
class Forecast(State):
    """Where a playout stopped, with what `forecast.forecast` expects of it."""

    expected: Array


def _turns(view: View) -> int:
    """A playout goes past the viewer's next turn, and then asks the value network."""
    return max(int(view.alive.sum()) + 1, 4)


class LoveLetterImagination(Imagination):
    """Values an end by what its tokens do for the match."""

    game: LoveLetter

    def __init__(self, game: LoveLetter) -> None:
        self.game, self.network = game, LoveLetterNetwork.bundled(NETWORK, game)
        self.values = ValueNetwork(VALUES, game, forecast.VERSION, forecast.WIDTH)

    def imagine(self, view: View, count: int, rng: Rng) -> State:
        rivals = (view.seat[0] + np.arange(1, view.players)) % view.players
        beliefs = softmax(self.network.run(view)[1][0, : len(rivals)])
        weights = np.ones((view.players, 10))
        weights[rivals] = beliefs / np.maximum(view.chances[0, rivals], 1e-6) + DOUBT
        return imagine(view, count, rng, weights * IN_MASK[view.possible[0]])

    def horizon(self, view: View) -> Horizon:
        stop = view.history_count[0] + _turns(view)
        return lambda state: (state.history_count >= stop) & (state.to_return == 0)

    def foresee(self, stops: State) -> Forecast:
        answers = self.values(forecast.value_features(self.game, stops.take(~stops.finished)))
        return Forecast(**vars(stops), expected=forecast.forecast(self.game, stops, answers))

    def worth(self, view: View, ends: Forecast) -> Array:
        return 100 * ends.expected[:, view.seat[0], forecast.WORTH].astype(np.float64)

    def length(self, view: View) -> float:
        return max(min(int(view.pile_size[0]), _turns(view)), 2)

    def is_last_move(self, view: View) -> bool:
        return not view.pile_size[0]
