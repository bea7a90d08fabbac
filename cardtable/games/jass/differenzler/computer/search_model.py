"""Differenzler's side of the determinized Monte Carlo search that `master` and the review run.

It implements `SearchModel`. Each seat predicts its card points, in the secret game unheard, and
scores by how far it misses. So a sampled deal needs both the hidden cards, which are drawn by the
network's beliefs, and predictions that go with them. Every view has one row.
"""

from dataclasses import replace

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.games.jass.differenzler.rules.play import seat_view
from cardtable.games.jass.differenzler.rules.state import Public, State, View, start
from cardtable.games.jass.search import belief_weights, equivalent_cards
from cardtable.games.jass.state import NOT_YET, choices_left
from cardtable.players.network import Network
from cardtable.search.model import SearchModel

NETWORK = "differenzler"
_EXACT_RANGE = 4
"""Predictions so near to the network's are each tried. The others are tried in threes."""


class DifferenzlerSearchModel(SearchModel):
    """Values a finished hand as minus the viewer's score."""

    network: Network

    def __init__(self, game: Differenzler) -> None:
        self.game, self.network = game, Network.bundled(NETWORK, game)

    def sample_deals(self, view: View, count: int, rng: Rng) -> State:
        hands = deal_unseen(view, count, rng, belief_weights(self.network, view)).copy()
        public = Public(**view.part(Public)).take(np.zeros(count, np.intp))
        predictions = self._sample_predictions(view, hands)
        return State(**vars(public), hands=hands, predictions=predictions).freeze()

    def _sample_predictions(self, view: View, hands: Array) -> Array:
        """Return predictions as [deal, seat].

        A secret one is the network's for the sampled hand.
        """
        predictions = view.heard.repeat(count := len(hands), 0)
        predictions[:, view.seat[0]] = view.prediction
        for place in range(view.predicted_count[0]):
            if predictions[0, seat := (view.first[0] + place) % 4] == NOT_YET:
                first, trump = view.first.repeat(count), 9 * view.contract.repeat(count)
                dealt = start(True, hands | view.played, first, trump, np.zeros((count, 5)))
                turn = np.full(count, seat)
                asked = replace(dealt, turn=turn, predicted_count=np.full(count, place))
                logits = self.network.logits(seat_view(asked, turn))
                predictions[:, seat] = logits.argmax(1) - PREDICT
        return predictions

    def utility(self, view: View, leaves: State) -> Array:
        return -leaves.score[:, view.seat[0]].astype(np.float64)

    def rollout_length(self, view: View) -> float:
        return choices_left(view)

    def equivalent_moves(self, view: View) -> Array:
        """Group cards that are equivalent, and predictions that are a point apart."""
        equivalent = equivalent_cards(view)
        if view.predicting[0]:
            best = self.network.logits(view)[0].argmax()
            gaps = equivalent[PREDICT + 1 :] - best
            gaps = np.where(abs(gaps) > _EXACT_RANGE, (gaps + 1) // 3 * 3, gaps)
            equivalent[PREDICT + 1 :] = (best + gaps).clip(PREDICT + 1, PREDICT + ALL_POINTS)
        return equivalent
