"""This module defines Love Letter's computer players, from `easy` to `master`.

`easy` and `medium` are variants of the script `counter`, which values each move by a fixed formula.
`hard` follows the trained network, and `master` checks that network's moves by search. The
yardstick `lbr` is a local best response to `hard`: the same search, but every rival is the network.
"""

from dataclasses import replace

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.computer.counter import CardCounter
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.computer.search_model import (
    NETWORK,
    LoveLetterNetwork,
    LoveLetterSearchModel,
)
from cardtable.games.loveletter.computer.styled_search import StyledSearchModel
from cardtable.games.loveletter.rules.cards import BIT, NO_CARD, ONE_HOT
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.view import View
from cardtable.players.base import random_argmax
from cardtable.players.network import NetworkPlayer
from cardtable.players.roster import Roster
from cardtable.players.search import SearchPlayer, SearchSettings

# The network is often sure of a poor guess, so many moves are tried. Heads-up gains are smaller.
_HEADS_UP = SearchSettings(
    budget=4000, most_deals=600, z_thresholds=(-1.5, -1.2, -1, -0.7, -0.4, 0), prior_weight=0.1
)
_MULTIWAY = replace(_HEADS_UP, budget=3500, z_thresholds=(-1.2, -0.8, -0.4, 0), candidates=10)


class Beginner:
    """Values moves with noise and without counting cards, but never gives up the Princess."""

    _NOISE = 0.08

    def __init__(self, edition: Edition) -> None:
        self.copies, self.counter = np.array(edition.copies), CardCounter(edition)

    def choose(self, view: View, rng: Rng) -> Array:
        # It remembers a card that it has just been shown, and sees when the last copy is gone.
        shown = view.looked[np.arange(len(view)), view.seat] & (view.known != NO_CARD)
        unseen = (self.copies - ONE_HOT[view.hand].sum(1)) * (view.left > ONE_HOT[view.hand].sum(1))
        possible = np.where(shown, view.possible, ((unseen > 0) @ BIT[:10])[:, None])
        values = self.counter.move_values(replace(view, possible=possible, unseen=unseen))
        return random_argmax(values + rng.uniform(0, self._NOISE, values.shape), view.legal, rng)


class PrunedCardCounter(CardCounter):
    """Counts cards, and chooses only among the moves that exact reasoning doesn't rule out."""

    def choose(self, view: View, rng: Rng) -> Array:
        return random_argmax(self.move_values(view), undominated(view), rng)


def _searcher(model: LoveLetterSearchModel) -> SearchPlayer:
    return SearchPlayer(model, _HEADS_UP if model.game.players == 2 else _MULTIWAY)


ROSTER = Roster(
    easy=lambda game: Beginner(game.edition),
    medium=lambda game: PrunedCardCounter(game.edition),
    hard=lambda game: NetworkPlayer(LoveLetterNetwork.bundled(NETWORK, game)),
    master=lambda game: _searcher(StyledSearchModel(game)),
    network=NETWORK,
    yardsticks={
        "counter": lambda game: CardCounter(game.edition),
        "lbr": lambda game: _searcher(LoveLetterSearchModel(game)),
    },
    slow=["lbr"],
    loader=LoveLetterNetwork,
)
