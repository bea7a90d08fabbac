"""This module tells the review what to measure in Love Letter, and where its grades begin.

It implements `games.package.ReviewModel`. The review rolls each move out on sampled deals, and
`leaves` are the states at which those rollouts stopped.
"""

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.loveletter.coach.ideas import IDEAS
from cardtable.games.loveletter.coach.intents import intent
from cardtable.games.loveletter.coach.lessons import lesson
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.computer.leaf_values import WINS
from cardtable.games.loveletter.computer.search_model import (
    NETWORK,
    VALUES,
    LeafValues,
    LoveLetterSearchModel,
)
from cardtable.games.loveletter.computer.style_model import LoveLetterStyleModel
from cardtable.games.loveletter.rules.cards import ONE_HOT
from cardtable.games.loveletter.rules.state import State
from cardtable.games.loveletter.rules.view import View


class LoveLetterReviewModel:
    """Values a move by the chance to win the round, in per cent."""

    thresholds = (2.0, 5.0, 12.0)
    budget = 8000
    convention_allowance, networks, ideas = 0.0, (NETWORK, VALUES), IDEAS
    search_model = LoveLetterSearchModel
    style_model = LoveLetterStyleModel
    lesson, intent = staticmethod(lesson), staticmethod(intent)
    undominated = staticmethod(undominated)

    def unit(self, view: View) -> int:
        return 1

    def result(self, view: View, leaves: State) -> Array:
        wins = leaves.expected[..., WINS] if isinstance(leaves, LeafValues) else leaves.winners
        return 100 * wins[:, view.seat[0]].astype(np.float64)

    def facts(self, view: View, leaves: State) -> dict[str, Array]:
        """Return what happened in each rollout.

        The move put its own player `out`, or it `hit` a rival. The player `falls` before moving
        again, puts a rival out with its next move (`next_hit`), or holds the `top` card at the
        leaf.
        """
        seat, now, rows = view.seat[0], view.history_count[0], np.arange(len(leaves))
        first = now + (view.to_return[0] == 0)
        out = np.where(view.to_return[0], NOBODY, leaves.knocked_out[:, now])
        again = leaves.movers[:, first:] == seat
        next_out = np.where(again.any(1), leaves.knocked_out[rows, first + again.argmax(1)], NOBODY)
        return {
            "out": out == seat,
            "hit": (out != NOBODY) & (out != seat),
            "falls": ~leaves.alive[:, seat] & ~again.any(1),
            "next_hit": (next_out != NOBODY) & (next_out != seat),
            "top": leaves.held[:, seat] == leaves.held.max(1),
        }

    def holders(self, deals: State) -> Array:
        return ONE_HOT[deals.held] * deals.alive[..., None]
