"""Differenzler's `StyleModel`: the styles of play that its review reckons with, and histories.

The styles are the network and looser versions of it. The script of the levels `easy` and `medium`
is left out, to check the advice with.
"""

from dataclasses import replace

import numpy as np

from cardtable.engine.batch import Rng
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.differenzler.computer.search_model import NETWORK
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import View, start
from cardtable.games.jass.search import belief_weights, log_belief
from cardtable.games.jass.state import NOT_YET, choices_left
from cardtable.players.network import Network
from cardtable.search.styles import HIDDEN, Histories, Style, StyleModel


def _moves_so_far(view: View) -> list[int]:
    predictions = view.heard[0].copy()
    predictions[view.seat[0]] = view.prediction[0]
    made = np.roll(predictions, -view.first[0])[: view.predicted_count[0]]
    moves = np.where(made == NOT_YET, HIDDEN, PREDICT + made)
    return [*moves.tolist(), *view.plays[0, : view.played_count[0]].tolist()]


class DifferenzlerStyleModel(StyleModel):
    """Proposes deals by the network's beliefs, and leaves secret predictions to the styles."""

    styles = Style((3,), slips=0.02), Style((1,), slips=0.05), Style((0.4,), slips=0.15)
    proposals, tempering, budget = 500, 0.7, 20_000

    def __init__(self, game: Differenzler) -> None:
        self.game, self.network = game, Network.bundled(NETWORK, game)
        self.policies = (self.network.logits,)

    def moves_left(self, view: View) -> float:
        return choices_left(view)

    def sample_histories(self, view: View, count: int, rng: Rng) -> Histories:
        weights = belief_weights(self.network, view)
        hands, table = deal_unseen(view, count, rng, weights), view.take(np.zeros(count, np.intp))
        standing = np.column_stack([table.totals, table.hands_left])
        secret, trump = bool(view.secret[0]), 9 * table.contract
        dealt = start(secret, hands | table.played, table.first, trump, standing)
        moves = np.array(_moves_so_far(view), np.intp)[:, None].repeat(count, 1)
        log_proposal = log_belief(weights, view, hands)
        return Histories(replace(dealt, shown=table.shown), moves, log_proposal)
