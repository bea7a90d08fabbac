"""Flat Monte Carlo search for Differenzler: the player `montecarlo-N`, where N scales its rollouts.

It values a move by its mean result in random rollouts (Abramson, "Expected-Outcome: A General Model
of Static Evaluation", 1990), on uniformly sampled deals. The aim is to take exactly the card points
that one has predicted. It uses no network, and is the baseline against which other players are
measured. Published figures depend on it: keep it exact.
"""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.differenzler.features import taken
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.play import legal_cards
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.games.jass.search import random_tricks


def random_points(view: View, hands: Array, opening: Array | None, rng: Rng) -> Array:
    """Return the viewer's final card points in each deal, if all play at random.

    `hands` is [deal, seat]. The viewer first plays each deal's `opening` card, which is None while
    it is predicting.
    """
    played = random_tricks(view, hands, opening, legal_cards, rng)
    return taken(view) + sum((taker == view.seat[0]) * points for taker, points in played)


class MonteCarlo:
    """Predicts the median of random rollouts, and plays the card that then misses by the least."""

    def __init__(self, strength: int) -> None:
        self.strength = strength

    def choose(self, view: View, rng: Rng) -> Array:
        alone = (view.take([row]) for row in range(len(view)))
        return np.array([(self._predict if v.predicting[0] else self._card)(v, rng) for v in alone])

    def _predict(self, view: View, rng: Rng) -> int:
        points = random_points(view, deal_unseen(view, 10 * self.strength, rng), None, rng)
        return PREDICT + round(np.median(points))

    def _card(self, view: View, rng: Rng) -> int:
        cards, deals = view.legal[0].nonzero()[0], deal_unseen(view, 5 * self.strength, rng)
        points = random_points(view, np.tile(deals, (len(cards), 1)), cards.repeat(len(deals)), rng)
        return int(cards[np.abs(points - view.prediction).reshape(len(cards), -1).mean(1).argmin()])
