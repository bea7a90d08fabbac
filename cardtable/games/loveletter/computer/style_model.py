"""This module names the styles of play that Love Letter's review and `master` reckon with.

`search.styles.StyleModel` documents the methods.
"""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.computer import histories
from cardtable.games.loveletter.computer.counter import CardCounter
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.computer.search_model import NETWORK, LoveLetterNetwork
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.state import State
from cardtable.games.loveletter.rules.view import View
from cardtable.search.styles import Histories, Style, StyleModel

NETWORK_STYLE = 0
"""This is the index of the style that is `hard`'s own."""


class LoveLetterStyleModel(StyleModel):
    """Lets a seat play like the network or by counting cards, and either strictly or loosely."""

    game: LoveLetter
    styles = (
        Style((1, 0), slips=0.03),
        Style((0.3, 0), slips=0.15),
        Style((0, 150), slips=0.03),
        Style((0, 25), slips=0.15),
    )
    proposals, tempering, budget = 2000, 0.8, 30_000

    def __init__(self, game: LoveLetter) -> None:
        self.game, self.counter = game, CardCounter(game.edition)
        self.policies = LoveLetterNetwork.bundled(NETWORK, game).logits, self._counted

    def _counted(self, view: View) -> Array:
        return np.where(undominated(view), self.counter.move_values(view), -np.inf)

    def sample_histories(self, view: View, count: int, rng: Rng) -> Histories:
        return histories.sample_histories(self.game.edition, view, count, rng)

    def moves_left(self, view: View) -> float:
        return 1 + 0.6 * int(view.pile_size[0])

    def reshuffled(self, deals: State, rng: Rng) -> State:
        return histories.reshuffled(deals, rng)
