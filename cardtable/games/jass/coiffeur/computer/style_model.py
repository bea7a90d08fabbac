"""Coiffeur's `StyleModel`: the styles of play that its review reckons with, and their histories."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.coiffeur.computer.cards import as_partnership
from cardtable.games.jass.coiffeur.computer.search_model import CoiffeurSearchModel
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.moves import CALLED, CHOICES, PASS, ROW
from cardtable.games.jass.coiffeur.rules.state import View, start
from cardtable.games.jass.partnership.styles import STYLES, habits
from cardtable.games.jass.search import belief_weights, log_belief
from cardtable.games.jass.state import choices_left
from cardtable.search.styles import Histories, StyleModel

_POINTS_PER_LOGIT = 10
"""The network values a row in points on the sheet. So many of them make one logit."""
_CHOICE_WEIGHT = 0.1
"""The human prior knows no rows, so the network's logits stand in for it, scaled by this."""


def _moves_so_far(view: View) -> list[int]:
    offered = np.arange(len(ROW))[CHOICES[view.sheet.shape[2]]]
    chosen = offered[(ROW[offered] == view.row) & (CALLED[offered] == view.call)]
    choice = chosen.tolist() if view.row[0] >= 0 else []
    return [*[PASS] * int(view.passes[0]), *choice, *view.plays[0, : view.played_count[0]].tolist()]


class CoiffeurStyleModel(StyleModel):
    """Proposes deals as the search does, and plays the styles with the small policy."""

    styles = STYLES
    proposals, tempering, budget = 800, 0.7, 40_000

    def __init__(self, game: Coiffeur) -> None:
        self.game, self.search = game, CoiffeurSearchModel(game)
        self.policies = self._network, self._habits

    def _network(self, view: View) -> Array:
        scale = np.where(view.row < 0, _POINTS_PER_LOGIT, 1)
        return self.search.small_policy.logits(view) / scale[:, None]

    def _habits(self, view: View) -> Array:
        logits, choosing = np.full(view.legal.shape, -np.inf), view.row < 0
        if choosing.any():
            logits[choosing] = _CHOICE_WEIGHT * self._network(view.take(choosing))
        if not choosing.all():
            logits[~choosing, :PASS] = habits(as_partnership(view.take(~choosing)))[:, :PASS]
        return logits

    def moves_left(self, view: View) -> float:
        return choices_left(view)

    def sample_histories(self, view: View, count: int, rng: Rng) -> Histories:
        deals, log_proposal = self.search.sample_deals(view, count, rng), np.zeros(count)
        if view.row[0] >= 0:
            weights = belief_weights(self.search.network.cards, as_partnership(view))
            log_proposal = log_belief(weights, view, deals.hands)
        moves = np.array(_moves_so_far(view), np.intp)[:, None].repeat(count, 1)
        dealt = start(deals.hands | deals.played, deals.first, deals.sheet)
        return Histories(dealt, moves, log_proposal)
