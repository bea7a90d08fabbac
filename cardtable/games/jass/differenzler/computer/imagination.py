"""Imagining the other hands by the network's beliefs, and the predictions that go with them."""

from dataclasses import replace

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.cards import ABOVE, POINTS, unpack
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.differenzler.computer.features import unseen
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.games.jass.differenzler.rules.play import seat_view
from cardtable.games.jass.differenzler.rules.state import Public, State, View, start
from cardtable.games.jass.table import NOT_YET, choices_left
from cardtable.games.jass.tricks import BEATING
from cardtable.players.imagination import DOUBT, Imagination
from cardtable.players.network import Network, softmax

NETWORK = "differenzler"
_TOLD_APART = 4
"""Predictions so near to the network's are each tried. The others are tried in threes."""


class DifferenzlerImagination(Imagination):
    """Values an end as minus the viewer's score."""

    def __init__(self, game: Differenzler) -> None:
        self.game, self.network = game, Network.bundled(NETWORK, game)

    def imagine(self, view: View, count: int, rng: Rng) -> State:
        could_hold = unpack(np.roll(view.possible[0], -view.seat[0])[1:]).T
        beliefs = softmax(np.where(could_hold, self.network.run(view)[1][0], -1e4))
        hands = deal_unseen(view, count, rng, beliefs.astype(np.float64) + DOUBT).copy()
        public = Public(**view.part(Public)).take(np.zeros(count, np.intp))
        return State(**vars(public), hands=hands, predictions=self._guess(view, hands)).freeze()

    def _guess(self, view: View, hands: Array) -> Array:
        """Rows by seats. A secret prediction is the network's for the imagined hand, as dealt."""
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

    def worth(self, view: View, ends: State) -> Array:
        return -ends.score[:, view.seat[0]].astype(np.float64)

    def length(self, view: View) -> float:
        return choices_left(view)

    def twins(self, view: View) -> Array:
        """Cards that score alike with nothing in play between, and predictions a point apart."""
        twins, trump = np.arange(view.legal.shape[1]), view.contract[0]
        if view.predicting[0]:
            best = self.network.logits(view)[0].argmax()
            gaps = twins[PREDICT + 1 :] - best
            gaps = np.where(abs(gaps) > _TOLD_APART, (gaps + 1) // 3 * 3, gaps)
            twins[PREDICT + 1 :] = (best + gaps).clip(PREDICT + 1, PREDICT + ALL_POINTS)
        above, beats = ABOVE[trump] & unseen(view), unpack(BEATING[view.situation])[0]
        groups: dict[tuple[int, ...], int] = {}
        for card in view.legal[0, :PREDICT].nonzero()[0].tolist():
            alike = card // 9, POINTS[trump, card], above[card], beats[card]
            twins[card] = groups.setdefault(alike, card)
        return twins
