"""This is Love Letter's model for the determinized Monte Carlo search of the review and `lbr`.

It samples the rivals' cards by the policy network's beliefs about them, and lets that network play
each sampled deal on for a few turns. A value network then values the leaves.
`search.model.SearchModel` documents the methods.
"""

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
    """Rules out the dominated moves, if its file asks for sampled moves as NFSP's policy does.

    A best response, which doesn't sample, is a yardstick, so it stays as it was trained.
    """

    def undominated(self, view: View) -> Array:
        return undominated(view) if self.samples else view.legal


@dataclass(frozen=True, eq=False)
class LeafValues(State):
    """Holds the states at which rollouts stopped, with their values."""

    expected: Array
    """This is what `leaf_values.leaf_values` returns for them."""


def _rollout_turns(view: View) -> int:
    """Return how many turns a rollout lasts, which takes it past the viewer's next one."""
    return max(int(view.alive.sum()) + 1, 4)


class LoveLetterSearchModel(SearchModel):
    """Values a leaf by the change in the viewer's chance to win the match."""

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
        stop = view.history_count[0] + _rollout_turns(view)
        return lambda state: (state.history_count >= stop) & (state.to_return == 0)

    def evaluate_leaves(self, leaves: State) -> LeafValues:
        outputs = self.values(leaf_values.value_features(self.game, leaves.take(~leaves.finished)))
        expected = leaf_values.leaf_values(self.game, leaves, outputs)
        return LeafValues(**vars(leaves), expected=expected)

    def utility(self, view: View, leaves: LeafValues) -> Array:
        return 100 * leaves.expected[:, view.seat[0], leaf_values.EQUITY].astype(np.float64)

    def rollout_length(self, view: View) -> float:
        return max(min(int(view.pile_size[0]), _rollout_turns(view)), 2)

    def is_last_move(self, view: View) -> bool:
        return not view.pile_size[0]
