"""For each game: imagining the hidden cards by a network's beliefs, and valuing how it ends."""

from typing import Any, Protocol

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass import conventions
from cardtable.games.jass import imagine as jass
from cardtable.games.jass.cards import FIRST_CALL, POINTS, strength, suit_of, unpack
from cardtable.games.jass.features import stake
from cardtable.games.jass.game import Jass
from cardtable.games.jass.race import hand_worth
from cardtable.games.jass.tricks import BEATING
from cardtable.games.jass.view import View as JassView
from cardtable.games.loveletter import imagine as love_letter
from cardtable.games.loveletter.cards import IN_MASK
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.race import round_worth
from cardtable.games.loveletter.view import View as LoveLetterView
from cardtable.players.network import Network, softmax

_DOUBT = 0.03
"""Mixed into every belief: people play cards that the network never would."""


class Imagination(Protocol):
    """Every view has one row, and it is the viewer's turn."""

    network: Network

    def imagine(self, view: Any, count: int, rng: Rng) -> Any: ...

    def worth(self, view: Any, ends: Any) -> Array:
        """What each finished state is worth to the viewer, with the match in mind."""

    def length(self, view: Any) -> float:
        """About how many choices a playout from here takes."""

    def twins(self, view: Any) -> Array:
        """For each move, the first of the moves that amount to the same."""

    def scruples(self, view: Any) -> Array:
        """For each move, the worth that it is owed for being what others expect."""


class JassImagination:
    def __init__(self, game: Jass, network: Network) -> None:
        self.network = network

    def weights(self, view: JassView) -> Array:
        """Cards by the three other seats."""
        could_hold = unpack(np.roll(view.possible[0], -view.seat[0])[1:]).T
        beliefs = softmax(np.where(could_hold, self.network.run(view)[1][0], -1e4))
        return beliefs.astype(np.float64) + _DOUBT

    def imagine(self, view: JassView, count: int, rng: Rng) -> Any:
        return jass.imagine(view, count, rng, self.weights(view))

    def worth(self, view: JassView, ends: Any) -> Array:
        return hand_worth(view, ends.score) * (1 - 2 * (view.seat & 1)) / stake(view)

    def length(self, view: JassView) -> float:
        return max(0.75 * (33 - int(view.played_count[0])), 3)

    def twins(self, view: JassView) -> Array:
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

    def scruples(self, view: JassView) -> Array:
        return 3 * conventions.expectations(view)[0]


class LoveLetterImagination:
    def __init__(self, game: LoveLetter, network: Network) -> None:
        self.game, self.network = game, network

    def imagine(self, view: LoveLetterView, count: int, rng: Rng) -> Any:
        rivals = (view.seat[0] + np.arange(1, view.players)) % view.players
        beliefs = softmax(self.network.run(view)[1][0, : len(rivals)])
        weights = np.ones((view.players, 10))
        weights[rivals] = beliefs / np.maximum(view.chances[0, rivals], 1e-6) + _DOUBT
        return love_letter.imagine(view, count, rng, weights * IN_MASK[view.possible[0]])

    def worth(self, view: LoveLetterView, ends: Any) -> Array:
        return 100 * round_worth(self.game.target - ends.totals, ends.score)[:, view.seat[0]]

    def length(self, view: LoveLetterView) -> float:
        return max(min(0.7 * int(view.pile_size[0]), 2.0 * int(view.alive.sum())), 2)

    def twins(self, view: LoveLetterView) -> Array:
        return np.arange(view.legal.shape[1])

    def scruples(self, view: LoveLetterView) -> Array:
        return np.zeros(view.legal.shape[1])
