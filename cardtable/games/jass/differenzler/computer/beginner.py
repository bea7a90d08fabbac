"""Differenzler's level `easy`: a script that plays as a sensible beginner does.

In Differenzler each seat predicts its card points, and then tries to take exactly so many. A side
card is one that is no trump, and to duck is to stay under the cards in the trick.
"""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import ABOVE, ACE, POINTS, TRUMPS, unpack
from cardtable.games.jass.differenzler.features import taken, unseen
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.players.base import random_argmax

_ACES = np.arange(36) % 9 == ACE
_WINS = np.array([[0.7, 0.3, 0.12, 0.05, 0.02], [1.0, 0.7, 0.5, 0.4, 0.3]])
"""This is a side card's chance to take a trick, and a trump's, by the stronger cards still out."""
_USUAL_CARD = 3
"""Each other player is expected to add so many points to a trick."""
_KEEP_LOW = 1.5
"""Low cards are kept for ducking later: playing one costs this for each stronger card still out."""


def rule_of_thumb(view: View) -> Array:
    """Return the usual prediction: twice the points of one's trumps, and 11 for each side ace."""
    values = np.where(unpack(TRUMPS[view.contract]), 2 * POINTS[view.contract], 11 * _ACES)
    return (unpack(view.hand) * values).sum(1)


def _card_costs(view: View) -> Array:
    """Return mostly by how much each card looks to miss the prediction, as [row, card]."""
    points, behind = POINTS[view.contract], 3 - (view.played_count[:, None] & 3)
    stronger = np.bitwise_count(ABOVE[view.contract] & unseen(view)[:, None])
    wins = _WINS[unpack(TRUMPS[view.contract]).astype(np.intp), stronger.clip(max=4)]
    expected = unpack(view.hand) * wins * (points + 3 * _USUAL_CARD)
    rest = expected.sum(1, keepdims=True) - expected
    takes = unpack(tricks.BEATING[view.situation]) * wins ** (behind / 3)
    trick = view.pot[:, None] + points + _USUAL_CARD * behind
    need = (view.prediction - taken(view))[:, None]
    too_many = takes * (trick - need).clip(0, trick)
    return np.abs(need - rest - takes * trick) + too_many + _KEEP_LOW * stronger * (need > 0)


class Beginner:
    """Predicts by the rule of thumb, and takes or ducks by what it still needs."""

    def choose(self, view: View, rng: Rng) -> Array:
        cards = random_argmax(-_card_costs(view), view.legal[:, :PREDICT], rng)
        return np.where(view.predicting, PREDICT + rule_of_thumb(view), cards)
