"""Schieber's side of the determinized Monte Carlo search that `master` and the review run.

It implements `SearchModel`. Deals are sampled by the network's beliefs about who holds each card,
they are played on for two tricks, and a value network estimates the rest. Every view has one row.
"""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.partnership import network
from cardtable.games.jass.partnership.features import stake
from cardtable.games.jass.partnership.human_prior import convention_bonus
from cardtable.games.jass.partnership.network import CardPlayNetwork
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.computer import leaf_values
from cardtable.games.jass.schieber.computer.determinization import sample_deals
from cardtable.games.jass.schieber.computer.match_equity import hand_equity, match_at_stake
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.search import belief_weights, equivalent_cards
from cardtable.games.jass.state import choices_left
from cardtable.players.network import Cascade, Network, ValueNetwork
from cardtable.search.model import SearchModel
from cardtable.search.rollouts import Horizon, Policy

_HORIZON_TRICKS = 2
"""A rollout completes so many tricks, and then asks the value network."""
_CONFIDENCE = 0.8
"""Below this, the small policy leaves a rollout's move to JassFormer. Its slips would otherwise
count against the move that is tried, and JassFormer alone is no more accurate."""


def _distinct(deals: State) -> tuple[State, Array]:
    """Return each deal once, and every row's place among those. Late in a hand few deals fit."""
    _, firsts, places = np.unique(deals.hands, axis=0, return_index=True, return_inverse=True)
    return deals.take(firsts), places.ravel()


def _last_trick(view: View) -> int:
    """Return after how many tricks a rollout stops. A match's end is played out, not estimated."""
    trick = int(view.played_count[0]) // 4 + _HORIZON_TRICKS
    return 9 if trick > leaf_values.LAST_LEAF_TRICK or match_at_stake(view)[0] else trick


class SchieberSearchModel(SearchModel):
    """Values a leaf in points, or near the target score by the chance to win the match."""

    network: Network

    def __init__(self, game: Schieber) -> None:
        self.game, self.network = game, CardPlayNetwork.bundled(network.NETWORK, game)
        self.small_policy = CardPlayNetwork.bundled(network.ROLLOUT_POLICY, game)
        self.values = ValueNetwork(network.VALUES, game, leaf_values.VERSION, leaf_values.WIDTH)

    def sample_deals(self, view: View, count: int, rng: Rng) -> State:
        return sample_deals(view, count, rng, belief_weights(self.network, view))

    def rollout_policy(self, view: View) -> Policy:
        if view.played_count[0] >= network.ENDGAME_START:
            return self.network
        return Cascade(self.small_policy, self.network, _CONFIDENCE)

    def horizon(self, view: View) -> Horizon:
        stop = 4 * _last_trick(view)
        return lambda state: state.played_count >= stop

    def roll_out(self, view: View, deals: State, moves: Array, rng: Rng) -> leaf_values.LeafValues:
        distinct, places = _distinct(deals)
        rows = len(distinct) * np.arange(len(moves))[:, None] + places
        return super().roll_out(view, distinct, moves, rng).take(rows.ravel())

    def evaluate_leaves(self, leaves: State) -> leaf_values.LeafValues:
        probabilities = np.zeros((len(leaves), leaf_values.MATCH.stop))
        if (going_on := ~leaves.finished).any():
            hands = leaves.take(going_on)
            inputs = leaf_values.value_features(hands, np.zeros((len(hands), 4), bool))
            certain = leaf_values.takes_the_rest(hands)
            logits = np.where(certain[:, None], np.inf, self.values(inputs))
            probabilities[going_on] = leaf_values.chances(hands, logits)
        return leaf_values.leaf_values(leaves, probabilities)

    def utility(self, view: View, leaves: State) -> Array:
        return hand_equity(view, leaves.score) * (1 - 2 * (view.seat & 1)) / stake(view)

    def rollout_length(self, view: View) -> float:
        cards = 4 * _last_trick(view) - int(view.played_count[0])
        return min(0.75 * cards + 1, choices_left(view))

    equivalent_moves = staticmethod(equivalent_cards)
    convention_prior = staticmethod(convention_bonus)
