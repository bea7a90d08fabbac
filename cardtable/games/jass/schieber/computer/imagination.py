"""Imagining the other hands by JassFormer's beliefs."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.cards import POINTS, strength, suit_of, unpack
from cardtable.games.jass.schieber.computer import certainty, conventions
from cardtable.games.jass.schieber.computer.features import stake
from cardtable.games.jass.schieber.computer.imagine import imagine
from cardtable.games.jass.schieber.computer.race import hand_worth
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.moves import FIRST_CALL
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.schieber.rules.view import View
from cardtable.games.jass.tricks import BEATING
from cardtable.players.imagination import DOUBT, Imagination
from cardtable.players.network import Network, softmax

NETWORK = "jassformer"


class SchieberNetwork(Network):
    """Never passes up a sure win of the match."""

    def sensible(self, view: View) -> Array:
        return certainty.sensible(view)


class SchieberImagination(Imagination):
    """Values an end in points, or near the target by the chance to win the match."""

    def __init__(self, game: Schieber) -> None:
        self.network = SchieberNetwork.bundled(NETWORK, game)

    def weights(self, view: View) -> Array:
        """Cards by the three other seats."""
        could_hold = unpack(np.roll(view.possible[0], -view.seat[0])[1:]).T
        beliefs = softmax(np.where(could_hold, self.network.run(view)[1][0], -1e4))
        return beliefs.astype(np.float64) + DOUBT

    def imagine(self, view: View, count: int, rng: Rng) -> State:
        return imagine(view, count, rng, self.weights(view))

    def worth(self, view: View, ends: State) -> Array:
        return hand_worth(view, ends.score) * (1 - 2 * (view.seat & 1)) / stake(view)

    def length(self, view: View) -> float:
        return max(0.75 * (33 - int(view.played_count[0])), 3)

    def twins(self, view: View) -> Array:
        """Cards of a suit are twins if they score alike and nothing still in play lies between."""
        twins, contract = np.arange(view.legal.shape[1]), int(view.contract[0])
        others = int(np.bitwise_or.reduce(view.possible[0]) & ~view.hand[0])
        beats = unpack(BEATING[view.situation])[0]
        groups: dict[tuple[int, ...], int] = {}
        for card in view.legal[0, :FIRST_CALL].nonzero()[0].tolist():
            suit = range(9 * suit_of(card), 9 * suit_of(card) + 9)
            above = sum(
                others >> c & 1 for c in suit if strength(c, contract) > strength(card, contract)
            )
            twins[card] = groups.setdefault(
                (suit[0], POINTS[contract, card], above, beats[card]), card
            )
        return twins

    def scruples(self, view: View) -> Array:
        return 3 * conventions.expectations(view)[0]
