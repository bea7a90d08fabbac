"""What a review measures in a playout, and where its grades begin."""

from collections.abc import Sequence

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.differenzler.coach.ideas import IDEAS, DifferenzlerPair
from cardtable.games.jass.differenzler.coach.reasons import reason
from cardtable.games.jass.differenzler.computer.search_model import NETWORK, DifferenzlerSearchModel
from cardtable.games.jass.differenzler.rules.state import State, View
from cardtable.games.jass.review import in_question, takers


class DifferenzlerReviewModel:
    """Minus the seat's score: its difference, or in the open game 10 for an exact hit."""

    thresholds = (1.5, 4.0, 10.0)
    budget = 3500
    lenience, networks, ideas = 0.0, (NETWORK,), IDEAS
    search_model, pair, reason = DifferenzlerSearchModel, DifferenzlerPair, staticmethod(reason)

    def unit(self, view: View) -> int:
        return 1

    def result(self, view: View, ends: State) -> Array:
        return -ends.score[:, view.seat[0]].astype(np.float64)

    def facts(self, view: View, ends: State) -> dict[str, Array]:
        seat = view.seat[0]
        points, prediction = ends.card_points[:, seat], ends.predictions[:, seat]
        return {
            "trick": takers(ends)[:, view.played_count[0] // 4] == seat,
            "card_points": points,
            "over": points > prediction,
            "under": points < prediction,
            "exact": points == prediction,
        }

    def holders(self, deals: State) -> Array:
        return unpack(deals.hands)

    def in_question(self, view: View, moves: Sequence[int], chances: Array) -> list[int]:
        return in_question(view, moves)
