"""Imagining the other hands by what their seats have done, and how a hand goes on from there."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.cards import POINTS, strength, suit_of, unpack
from cardtable.games.jass.schieber.computer import conventions, forecast
from cardtable.games.jass.schieber.computer.features import stake
from cardtable.games.jass.schieber.computer.habits import breaches, habits
from cardtable.games.jass.schieber.computer.imagine import imagine
from cardtable.games.jass.schieber.computer.network import (
    NETWORK,
    PLAYOUTS,
    VALUES,
    SchieberNetwork,
)
from cardtable.games.jass.schieber.computer.race import hand_worth, match_at_stake
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.moves import FIRST_CALL
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.schieber.rules.view import View
from cardtable.games.jass.table import choices_left
from cardtable.games.jass.tricks import BEATING
from cardtable.players.imagination import DOUBT, Imagination
from cardtable.players.network import Network, ValueNetwork, softmax
from cardtable.players.playouts import Horizon

ENDING = 28
"""With so many cards played, JassFormer itself is cheap enough to play the rest."""
_TRICKS = 2
"""A playout completes so many, and then asks the value network."""


def _distinct(deals: State) -> tuple[State, Array]:
    """Each deal once, and for every row its place among those. Late in a hand few deals fit."""
    _, firsts, places = np.unique(deals.hands, axis=0, return_index=True, return_inverse=True)
    return deals.take(firsts), places.ravel()


def _last_trick(view: View) -> int:
    """A match's end is played out, not estimated."""
    trick = int(view.played_count[0]) // 4 + _TRICKS
    return 9 if trick > forecast.LAST_STOP or match_at_stake(view)[0] else trick


class SchieberImagination(Imagination):
    """Values an end in points, or near the target by the chance to win the match."""

    def __init__(self, game: Schieber) -> None:
        self.game, self.network = game, SchieberNetwork.bundled(NETWORK, game)
        self.quick = SchieberNetwork.bundled(PLAYOUTS, game)
        self.values = ValueNetwork(VALUES, game, forecast.VERSION, forecast.WIDTH)

    def weights(self, view: View) -> Array:
        """Cards by the three other seats."""
        could_hold = unpack(np.roll(view.possible[0], -view.seat[0])[1:]).T
        beliefs = softmax(np.where(could_hold, self.network.run(view)[1][0], -1e4))
        return beliefs.astype(np.float64) + DOUBT

    def imagine(self, view: View, count: int, rng: Rng) -> State:
        return imagine(view, count, rng, self.weights(view))

    def playouts(self, view: View) -> Network:
        return self.network if view.played_count[0] >= ENDING else self.quick

    def horizon(self, view: View) -> Horizon:
        stop = 4 * _last_trick(view)
        return lambda state: state.played_count >= stop

    def try_moves(self, view: View, deals: State, moves: Array, rng: Rng) -> forecast.Forecast:
        distinct, places = _distinct(deals)
        rows = len(distinct) * np.arange(len(moves))[:, None] + places
        return super().try_moves(view, distinct, moves, rng).take(rows.ravel())

    def foresee(self, stops: State) -> forecast.Forecast:
        odds = np.zeros((len(stops), forecast.MATCH.stop))
        if (going_on := ~stops.finished).any():
            hands = stops.take(going_on)
            inputs = forecast.value_features(hands, np.zeros((len(hands), 4), bool))
            logits = np.where(forecast.takes_the_rest(hands)[:, None], np.inf, self.values(inputs))
            odds[going_on] = forecast.chances(hands, logits)
        return forecast.forecast(stops, odds)

    def worth(self, view: View, ends: State) -> Array:
        return hand_worth(view, ends.score) * (1 - 2 * (view.seat & 1)) / stake(view)

    def length(self, view: View) -> float:
        return min(
            0.75 * (4 * _last_trick(view) - int(view.played_count[0])) + 1, choices_left(view)
        )

    def twins(self, view: View) -> Array:
        """Cards of a suit are twins if they score alike and nothing still in play lies between."""
        twins, contract = np.arange(view.legal.shape[1]), int(view.contract[0])
        others = int(np.bitwise_or.reduce(view.possible[0]) & ~view.hand[0])
        beats = unpack(BEATING[view.situation])[0]
        groups: dict[tuple[int, ...], int] = {}
        for card in view.legal[0, :FIRST_CALL].nonzero()[0].tolist():
            suit = range(9 * suit_of(card), 9 * suit_of(card) + 9)
            above = sum(
                others >> c & 1 for c in suit if strength(c, contract) > strength(card, contract)
            )
            twins[card] = groups.setdefault(
                (suit[0], POINTS[contract, card], above, beats[card]), card
            )
        return twins

    def scruples(self, view: View) -> Array:
        gaps = habits(view)[0]
        return 0.5 * gaps - 2.5 * breaches(gaps) + 1.5 * conventions.expectations(view)[0]
