"""`montecarlo-N`, the Differenzler yardstick. Published figures depend on it: keep it exact."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import LAST_TRICK_BONUS, POINTS
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.differenzler.computer.features import taken
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.play import legal_cards
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.games.jass.schieber.computer.playout import random_cards


def random_points(view: View, hands: Array, opening: Array | None, rng: Rng) -> Array:
    """For each row of `hands`: the viewer's card points at the end, if all play at random.

    The viewer plays `opening` first, which is None while it is predicting.
    """
    count, done, trump = len(hands), int(view.played_count[0]), view.contract.repeat(len(hands))
    hands, starts, worth = hands.flatten(), 4 * np.arange(count), POINTS[view.contract[0]]
    seat = (view.first if opening is None else view.seat).repeat(count)
    taker, pot, situation = (a.repeat(count) for a in (view.taker, view.pot, view.situation))
    points = taken(view).repeat(count)
    for played in range(done, 36):
        hand = hands.take(at := starts + seat)
        given = opening if played == done else None
        card = random_cards(legal_cards(hand, situation), rng) if given is None else given
        hands[at] = hand ^ 1 << card
        situation, on_top = tricks.add_card(situation, card)
        pot += worth.take(card)
        taker += on_top * (seat - taker)
        seat = (seat + 1) & 3
        if played & 3 == 3:
            points += (taker == view.seat[0]) * (pot + LAST_TRICK_BONUS * (played == 35))
            seat, situation, pot = taker, tricks.empty_trick(trump), np.zeros_like(pot)
    return points


class MonteCarlo:
    """Predicts the median of random playouts, and plays the card that then misses by the least."""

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
