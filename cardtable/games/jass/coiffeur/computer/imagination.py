"""Imagining the other hands: evenly before a row is chosen, and then by JassFormer's beliefs."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.coiffeur.computer.cards import as_schieber
from cardtable.games.jass.coiffeur.computer.network import NETWORK, CoiffeurNetwork
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.moves import PASS
from cardtable.games.jass.coiffeur.rules.state import Public, State, View
from cardtable.games.jass.deals import deal_unseen
from cardtable.players.imagination import Imagination

_FOR_THE_MATCH = 80
"""What deciding the match adds to a hand's worth."""


def lead(view: View, by_team: Array) -> Array:
    """Rows by teams as the lead of the team of a view of one row."""
    team = view.seat[0] & 1
    return by_team[:, team].astype(np.float64) - by_team[:, 1 - team]


class CoiffeurImagination(Imagination):
    """Values the play of the cards on Schieber's scale, where a point won is also one not lost."""

    network: CoiffeurNetwork

    def __init__(self, game: Coiffeur) -> None:
        self.network, self.match_rule = CoiffeurNetwork.bundled(NETWORK, game), game.match_rule

    def imagine(self, view: View, count: int, rng: Rng) -> State:
        weights = self.network.cards.weights(as_schieber(view)) if view.row[0] >= 0 else None
        public = Public(**view.part(Public)).take(np.zeros(count, np.intp))
        hands = np.ascontiguousarray(deal_unseen(view, count, rng, weights))
        return State(**vars(public), hands=hands).freeze()

    def worth(self, view: View, ends: State) -> Array:
        decided = lead(view, self.match_rule.winners(ends))
        return 2 * lead(view, ends.score) / (ends.row + 1) + _FOR_THE_MATCH * decided

    def length(self, view: View) -> float:
        return self.network.cards.length(as_schieber(view))

    def twins(self, view: View) -> Array:
        twins = np.arange(view.legal.shape[1])
        twins[:PASS] = self.network.cards.twins(as_schieber(view))[:PASS]
        return twins

    def scruples(self, view: View) -> Array:
        scruples = np.zeros(view.legal.shape[1])
        scruples[:PASS] = self.network.cards.scruples(as_schieber(view))[:PASS]
        return scruples
