"""Imagining the other hands: evenly before a row is chosen, and then by JassFormer's beliefs."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.coiffeur.computer.cards import SCHIEBER, as_schieber
from cardtable.games.jass.coiffeur.computer.network import (
    NETWORK,
    CoiffeurNetwork,
    CoiffeurPlayouts,
)
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.moves import PASS
from cardtable.games.jass.coiffeur.rules.state import Public, State, View
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.schieber.computer.imagination import ENDING, SchieberImagination
from cardtable.games.jass.table import choices_left
from cardtable.players.imagination import Imagination
from cardtable.players.network import Network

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
        self.game, self.network = game, CoiffeurNetwork.bundled(NETWORK, game)
        self.quick, self.cards = (
            CoiffeurPlayouts.bundled(NETWORK, game),
            SchieberImagination(SCHIEBER),
        )

    def playouts(self, view: View) -> Network:
        return self.network if view.played_count[0] >= ENDING else self.quick

    def imagine(self, view: View, count: int, rng: Rng) -> State:
        weights = self.cards.weights(as_schieber(view)) if view.row[0] >= 0 else None
        public = Public(**view.part(Public)).take(np.zeros(count, np.intp))
        hands = np.ascontiguousarray(deal_unseen(view, count, rng, weights))
        return State(**vars(public), hands=hands).freeze()

    def worth(self, view: View, ends: State) -> Array:
        decided = lead(view, self.game.match_rule.winners(ends))
        return 2 * lead(view, ends.score) / (ends.row + 1) + _FOR_THE_MATCH * decided

    def length(self, view: View) -> float:
        return choices_left(view)

    def twins(self, view: View) -> Array:
        twins = np.arange(view.legal.shape[1])
        twins[:PASS] = self.cards.twins(as_schieber(view))[:PASS]
        return twins

    def scruples(self, view: View) -> Array:
        scruples = np.zeros(view.legal.shape[1])
        scruples[:PASS] = self.cards.scruples(as_schieber(view))[:PASS]
        return scruples
