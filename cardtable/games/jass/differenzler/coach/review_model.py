"""Differenzler's `ReviewModel`: what a review measures in its rollouts, and where grades begin.

A review plays each move on over sampled deals, and grades it by its loss against the best. The
thresholds are the losses that make an inaccuracy, a mistake and a blunder. A seat's score is the
difference between the card points that it predicted and those that it took.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.differenzler.coach.ideas import IDEAS
from cardtable.games.jass.differenzler.coach.intents import intent
from cardtable.games.jass.differenzler.coach.lessons import lesson
from cardtable.games.jass.differenzler.computer.search_model import NETWORK, DifferenzlerSearchModel
from cardtable.games.jass.differenzler.computer.style_model import DifferenzlerStyleModel
from cardtable.games.jass.differenzler.rules.state import State, View
from cardtable.games.jass.review import JassReviewModel, trick_winners


class DifferenzlerReviewModel(JassReviewModel):
    """Measures minus the seat's score, which makes an exact hit in the open game count 10."""

    thresholds = (1.5, 4.0, 10.0)
    budget = 3500
    convention_allowance, networks, ideas = 0.0, (NETWORK,), IDEAS
    search_model = DifferenzlerSearchModel
    style_model = DifferenzlerStyleModel
    lesson, intent = staticmethod(lesson), staticmethod(intent)

    def unit(self, view: View) -> int:
        return 1

    def result(self, view: View, ends: State) -> Array:
        return -ends.score[:, view.seat[0]].astype(np.float64)

    def facts(self, view: View, ends: State) -> dict[str, Array]:
        seat = view.seat[0]
        points, prediction = ends.card_points[:, seat], ends.predictions[:, seat]
        return {
            "trick": trick_winners(ends)[:, view.played_count[0] // 4] == seat,
            "card_points": points,
            "over": points > prediction,
            "under": points < prediction,
            "exact": points == prediction,
        }
