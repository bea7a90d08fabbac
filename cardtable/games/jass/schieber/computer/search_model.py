"""Imagining the other hands by what their seats have done, and how a hand goes on from there."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.partnership.features import stake
from cardtable.games.jass.partnership.human_prior import convention_bonus
from cardtable.games.jass.partnership.network import (
    ENDING,
    NETWORK,
    ROLLOUT_POLICY,
    VALUES,
    CardPlayNetwork,
)
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.computer import leaf_values
from cardtable.games.jass.schieber.computer.determinization import sample_deals
from cardtable.games.jass.schieber.computer.match_equity import hand_equity, match_at_stake
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.search import belief_weights, equivalent_cards
from cardtable.games.jass.state import choices_left
from cardtable.players.network import Network, ValueNetwork
from cardtable.search.model import SearchModel
from cardtable.search.rollouts import Horizon

_TRICKS = 2
"""A playout completes so many, and then asks the value network."""


def _distinct(deals: State) -> tuple[State, Array]:
    """Each deal once, and for every row its place among those. Late in a hand few deals fit."""
    _, firsts, places = np.unique(deals.hands, axis=0, return_index=True, return_inverse=True)
    return deals.take(firsts), places.ravel()


def _last_trick(view: View) -> int:
    """A match's end is played out, not estimated."""
    trick = int(view.played_count[0]) // 4 + _TRICKS
    return 9 if trick > leaf_values.LAST_STOP or match_at_stake(view)[0] else trick


class SchieberSearchModel(SearchModel):
    """Values an end in points, or near the target by the chance to win the match."""

    network: Network

    def __init__(self, game: Schieber) -> None:
        self.game, self.network = game, CardPlayNetwork.bundled(NETWORK, game)
        self.small_policy = CardPlayNetwork.bundled(ROLLOUT_POLICY, game)
        self.values = ValueNetwork(VALUES, game, leaf_values.VERSION, leaf_values.WIDTH)

    def sample_deals(self, view: View, count: int, rng: Rng) -> State:
        return sample_deals(view, count, rng, belief_weights(self.network, view))

    def rollout_policy(self, view: View) -> Network:
        return self.network if view.played_count[0] >= ENDING else self.small_policy

    def horizon(self, view: View) -> Horizon:
        stop = 4 * _last_trick(view)
        return lambda state: state.played_count >= stop

    def roll_out(self, view: View, deals: State, moves: Array, rng: Rng) -> leaf_values.LeafValues:
        distinct, places = _distinct(deals)
        rows = len(distinct) * np.arange(len(moves))[:, None] + places
        return super().roll_out(view, distinct, moves, rng).take(rows.ravel())

    def evaluate_leaves(self, stops: State) -> leaf_values.LeafValues:
        odds = np.zeros((len(stops), leaf_values.MATCH.stop))
        if (going_on := ~stops.finished).any():
            hands = stops.take(going_on)
            inputs = leaf_values.value_features(hands, np.zeros((len(hands), 4), bool))
            logits = np.where(
                leaf_values.takes_the_rest(hands)[:, None], np.inf, self.values(inputs)
            )
            odds[going_on] = leaf_values.chances(hands, logits)
        return leaf_values.leaf_values(stops, odds)

    def utility(self, view: View, ends: State) -> Array:
        return hand_equity(view, ends.score) * (1 - 2 * (view.seat & 1)) / stake(view)

    def rollout_length(self, view: View) -> float:
        return min(
            0.75 * (4 * _last_trick(view) - int(view.played_count[0])) + 1, choices_left(view)
        )

    equivalent_moves = staticmethod(equivalent_cards)
    convention_prior = staticmethod(convention_bonus)
