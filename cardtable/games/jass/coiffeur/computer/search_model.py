"""Coiffeur's side of the determinized Monte Carlo search that `master` and the review run.

It implements `SearchModel`. Deals are sampled uniformly until a row of the score sheet is chosen,
and then by the card network's beliefs about who holds each card. Rollouts play to the hand's end.
Only the chooser's team scores, times the row's factor of `row + 1`. Every view is of one hand.
"""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.coiffeur.computer import network
from cardtable.games.jass.coiffeur.computer.cards import as_partnership
from cardtable.games.jass.coiffeur.computer.network import NETWORK, CoiffeurNetwork
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.moves import PASS
from cardtable.games.jass.coiffeur.rules.state import Public, State, View
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.partnership.human_prior import convention_bonus
from cardtable.games.jass.partnership.network import ENDGAME_START
from cardtable.games.jass.search import belief_weights, equivalent_cards
from cardtable.games.jass.state import choices_left
from cardtable.players.network import Network
from cardtable.search.model import SearchModel

_MATCH_UTILITY = 80
"""Deciding the match adds so much to a hand's utility."""


def lead(view: View, by_team: Array) -> Array:
    """Return for each deal the lead of the viewer's team, from values as [deal, team]."""
    team = view.seat[0] & 1
    return by_team[:, team].astype(np.float64) - by_team[:, 1 - team]


class CoiffeurSearchModel(SearchModel):
    """Values the play of the cards on Schieber's scale, where a point won is also one not lost."""

    network: CoiffeurNetwork

    def __init__(self, game: Coiffeur) -> None:
        self.game, self.network = game, CoiffeurNetwork.bundled(NETWORK, game)
        self.small_policy = network.CoiffeurRolloutPolicy.bundled(NETWORK, game)

    def rollout_policy(self, view: View) -> Network:
        return self.network if view.played_count[0] >= ENDGAME_START else self.small_policy

    def sample_deals(self, view: View, count: int, rng: Rng) -> State:
        chosen = view.row[0] >= 0
        weights = belief_weights(self.network.cards, as_partnership(view)) if chosen else None
        public = Public(**view.part(Public)).take(np.zeros(count, np.intp))
        hands = np.ascontiguousarray(deal_unseen(view, count, rng, weights))
        return State(**vars(public), hands=hands).freeze()

    def utility(self, view: View, leaves: State) -> Array:
        decided = lead(view, self.game.match_rule.winners(leaves))
        return 2 * lead(view, leaves.score) / (leaves.row + 1) + _MATCH_UTILITY * decided

    def rollout_length(self, view: View) -> float:
        return choices_left(view)

    equivalent_moves = staticmethod(equivalent_cards)

    def convention_prior(self, view: View) -> Array:
        prior = np.zeros(view.legal.shape[1])
        prior[:PASS] = convention_bonus(as_partnership(view))[:PASS]
        return prior
