"""Imagining the rivals' cards by the network's beliefs."""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.computer import leaf_values
from cardtable.games.loveletter.computer.determinization import sample_deals
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.cards import IN_MASK
from cardtable.games.loveletter.rules.state import State
from cardtable.games.loveletter.rules.view import View
from cardtable.players.network import Network, ValueNetwork, softmax
from cardtable.search.model import BELIEF_FLOOR, SearchModel
from cardtable.search.rollouts import Horizon

NETWORK, VALUES = "nfsp", "loveletter-values"


class LoveLetterNetwork(Network):
    """Makes no silly move. A best response is a yardstick, so it stays as it was trained."""

    def undominated(self, view: View) -> Array:
        return undominated(view) if self.samples else view.legal


@dataclass(frozen=True, eq=False)
class LeafValues(State):
    """Where a playout stopped, with what `leaf_values.leaf_values` expects of it."""

    expected: Array


def _turns(view: View) -> int:
    """A playout goes past the viewer's next turn, and then asks the value network."""
    return max(int(view.alive.sum()) + 1, 4)


class LoveLetterSearchModel(SearchModel):
    """Values an end by what its tokens do for the match."""

    game: LoveLetter
    network: Network

    def __init__(self, game: LoveLetter) -> None:
        self.game, self.network = game, LoveLetterNetwork.bundled(NETWORK, game)
        self.values = ValueNetwork(VALUES, game, leaf_values.VERSION, leaf_values.WIDTH)

    def sample_deals(self, view: View, count: int, rng: Rng) -> State:
        rivals = (view.seat[0] + np.arange(1, view.players)) % view.players
        beliefs = softmax(self.network.run(view)[1][0, : len(rivals)])
        weights = np.ones((view.players, 10))
        weights[rivals] = beliefs / np.maximum(view.chances[0, rivals], 1e-6) + BELIEF_FLOOR
        return sample_deals(view, count, rng, weights * IN_MASK[view.possible[0]])

    def horizon(self, view: View) -> Horizon:
        stop = view.history_count[0] + _turns(view)
        return lambda state: (state.history_count >= stop) & (state.to_return == 0)

    def evaluate_leaves(self, stops: State) -> LeafValues:
        answers = self.values(leaf_values.value_features(self.game, stops.take(~stops.finished)))
        return LeafValues(
            **vars(stops), expected=leaf_values.leaf_values(self.game, stops, answers)
        )

    def utility(self, view: View, ends: LeafValues) -> Array:
        return 100 * ends.expected[:, view.seat[0], leaf_values.WORTH].astype(np.float64)

    def rollout_length(self, view: View) -> float:
        return max(min(int(view.pile_size[0]), _turns(view)), 2)

    def is_last_move(self, view: View) -> bool:
        return not view.pile_size[0]
