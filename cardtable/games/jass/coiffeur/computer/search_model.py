"""Imagining the other hands: evenly before a row is chosen, and then by JassFormer's beliefs."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.coiffeur.computer.cards import as_partnership
from cardtable.games.jass.coiffeur.computer.network import (
    NETWORK,
    CoiffeurNetwork,
    CoiffeurRolloutPolicy,
)
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.moves import PASS
from cardtable.games.jass.coiffeur.rules.state import Public, State, View
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.partnership.human_prior import convention_bonus
from cardtable.games.jass.partnership.network import ENDING
from cardtable.games.jass.search import belief_weights, equivalent_cards
from cardtable.games.jass.state import choices_left
from cardtable.players.network import Network
from cardtable.search.model import SearchModel

_FOR_THE_MATCH = 80
"""What deciding the match adds to a hand's worth."""


def lead(view: View, by_team: Array) -> Array:
    """Rows by teams as the lead of the team of a view of one row."""
    team = view.seat[0] & 1
    return by_team[:, team].astype(np.float64) - by_team[:, 1 - team]


class CoiffeurSearchModel(SearchModel):
    """Values the play of the cards on Schieber's scale, where a point won is also one not lost."""

    network: CoiffeurNetwork

    def __init__(self, game: Coiffeur) -> None:
        self.game, self.network = game, CoiffeurNetwork.bundled(NETWORK, game)
        self.small_policy = CoiffeurRolloutPolicy.bundled(NETWORK, game)

    def rollout_policy(self, view: View) -> Network:
        return self.network if view.played_count[0] >= ENDING else self.small_policy

    def sample_deals(self, view: View, count: int, rng: Rng) -> State:
        weights = (
            belief_weights(self.network.cards, as_partnership(view)) if view.row[0] >= 0 else None
        )
        public = Public(**view.part(Public)).take(np.zeros(count, np.intp))
        hands = np.ascontiguousarray(deal_unseen(view, count, rng, weights))
        return State(**vars(public), hands=hands).freeze()

    def utility(self, view: View, ends: State) -> Array:
        decided = lead(view, self.game.match_rule.winners(ends))
        return 2 * lead(view, ends.score) / (ends.row + 1) + _FOR_THE_MATCH * decided

    def rollout_length(self, view: View) -> float:
        return choices_left(view)

    equivalent_moves = staticmethod(equivalent_cards)

    def convention_prior(self, view: View) -> Array:
        prior = np.zeros(view.legal.shape[1])
        prior[:PASS] = convention_bonus(as_partnership(view))[:PASS]
        return prior
