"""What a review measures in a playout, and where its grades begin."""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.differenzler.coach.reasons import reason
from cardtable.games.jass.differenzler.computer.imagination import DifferenzlerImagination
from cardtable.games.jass.differenzler.rules.state import State, View


class DifferenzlerMeasure:
    """Minus the seat's score: its difference, or in the open game 10 for an exact hit."""

    thresholds = (1.5, 4.0, 10.0)
    work = 8000
    imagination, reason = DifferenzlerImagination, staticmethod(reason)

    def unit(self, view: View) -> int:
        return 1

    def result(self, view: View, ends: State) -> Array:
        return -ends.score[:, view.seat[0]].astype(np.float64)

    def facts(self, view: View, ends: State) -> dict[str, Array]:
        seat, next_lead = view.seat[0], (view.played_count[0] & ~3) + 4
        points, prediction = ends.card_points[:, seat], ends.predictions[:, seat]
        return {
            "trick": (ends.players[:, next_lead] if next_lead < 36 else ends.taker) == seat,
            "card_points": points,
            "over": points > prediction,
            "under": points < prediction,
            "exact": points == prediction,
        }

    def holders(self, deals: State) -> Array:
        return unpack(deals.hands)
