"""Schieber's `StyleModel`: the styles of play that its review reckons with, and their histories."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.partnership.styles import STYLES, habits
from cardtable.games.jass.schieber.computer.resampling import as_dealt, moves_so_far
from cardtable.games.jass.schieber.computer.search_model import SchieberSearchModel
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.search import belief_weights, log_belief
from cardtable.games.jass.state import choices_left
from cardtable.search.styles import Histories, StyleModel

_CALL_WEIGHT = 0.2
"""The human prior knows no calls, so the network's logits stand in for it, scaled by this."""


class SchieberStyleModel(StyleModel):
    """Proposes deals by the network's beliefs, and plays the styles with the small policy."""

    styles = STYLES
    proposals, tempering, budget = 500, 0.7, 19_000

    def __init__(self, game: Schieber) -> None:
        self.game, self.search = game, SchieberSearchModel(game)
        self.policies = self.search.small_policy.logits, self._habits

    def _habits(self, view: View) -> Array:
        logits = habits(view)
        if (calling := view.contract < 0).any():
            logits[calling] = _CALL_WEIGHT * self.search.small_policy.logits(view.take(calling))
        return logits

    def moves_left(self, view: View) -> float:
        return choices_left(view)

    def sample_histories(self, view: View, count: int, rng: Rng) -> Histories:
        deals = self.search.sample_deals(view, count, rng)
        moves = np.array(moves_so_far(view), np.intp)[:, None].repeat(count, 1)
        weights = belief_weights(self.search.network, view)
        return Histories(as_dealt(deals), moves, log_belief(weights, view, deals.hands))
