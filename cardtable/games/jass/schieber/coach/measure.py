"""What a review measures in a playout, and where its grades begin."""

from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.schieber.coach.reasons import reason
from cardtable.games.jass.schieber.computer.forecast import Forecast
from cardtable.games.jass.schieber.computer.imagination import SchieberImagination
from cardtable.games.jass.schieber.computer.race import hand_worth, match_at_stake
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.schieber.rules.view import View
from cardtable.games.jass.table import TrickView


def trick_facts(view: TrickView, ends: Any, match: Array) -> dict[str, Array]:
    """What the reasons for a card are built from. The ends are those of any Jass in two teams."""
    team, next_lead = view.seat[0] & 1, (view.played_count[0] & ~3) + 4
    taker = np.where(ends.played_count > next_lead, ends.players[:, next_lead % 36], ends.taker)
    return {
        "trick": taker & 1 == team,
        "match": match[:, team],
        "match_against": match[:, 1 - team],
        "card_points": ends.card_points[:, team],
    }


class SchieberMeasure:
    """The team's lead in unmultiplied points or, with the match at stake, what it does for that."""

    thresholds = (6.0, 15.0, 35.0)
    work = 6000
    imagination, reason = SchieberImagination, staticmethod(reason)

    def unit(self, view: View) -> int:
        return max(int(view.multiplier[0]), 1)

    def result(self, view: View, ends: State) -> Array:
        lead = hand_worth(view, ends.score) if match_at_stake(view)[0] else ends.score @ [1, -1]
        return lead * (1 - 2 * (view.seat & 1)) / self.unit(view)

    def facts(self, view: View, ends: Forecast) -> dict[str, Array]:
        team = view.seat[0] & 1
        won = ends.finished & ((ends.totals + ends.score)[:, team] >= ends.target)
        return trick_facts(view, ends, ends.match) | {"won": won}

    def holders(self, deals: State) -> Array:
        return unpack(deals.hands)
