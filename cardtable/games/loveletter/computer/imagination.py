"""Imagining the rivals' cards by the network's beliefs."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.computer.imagine import imagine
from cardtable.games.loveletter.computer.race import round_worth
from cardtable.games.loveletter.computer.sense import sensible
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.cards import IN_MASK
from cardtable.games.loveletter.rules.state import State
from cardtable.games.loveletter.rules.view import View
from cardtable.players.imagination import DOUBT, Imagination
from cardtable.players.network import Network, softmax

NETWORK = "nfsp"


class LoveLetterNetwork(Network):
    """Makes no silly move. A best response is a yardstick, so it stays as it was trained."""

    def sensible(self, view: View) -> Array:
        return sensible(view) if self.samples else view.legal


class LoveLetterImagination(Imagination):
    """Values an end by what its tokens do for the match."""

    def __init__(self, game: LoveLetter) -> None:
        self.game, self.network = game, LoveLetterNetwork.bundled(NETWORK, game)

    def imagine(self, view: View, count: int, rng: Rng) -> State:
        rivals = (view.seat[0] + np.arange(1, view.players)) % view.players
        beliefs = softmax(self.network.run(view)[1][0, : len(rivals)])
        weights = np.ones((view.players, 10))
        weights[rivals] = beliefs / np.maximum(view.chances[0, rivals], 1e-6) + DOUBT
        return imagine(view, count, rng, weights * IN_MASK[view.possible[0]])

    def worth(self, view: View, ends: State) -> Array:
        return 100 * round_worth(self.game.target - ends.totals, ends.score)[:, view.seat[0]]

    def length(self, view: View) -> float:
        return max(min(0.7 * int(view.pile_size[0]), 2.0 * int(view.alive.sum())), 2)
