"""This is the search model of Love Letter's `master`, which gives each rival a style of play.

A search that takes every rival for the network chooses moves that exploit the network's quirks,
and against anyone else those are no better than the network's own. So the deals and the rollouts
follow the styles that explain the rivals' moves (`search/styles.py`).
"""

from copy import copy
from typing import Any, Self

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.computer.search_model import LeafValues, LoveLetterSearchModel
from cardtable.games.loveletter.computer.style_model import NETWORK_STYLE, LoveLetterStyleModel
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.view import View
from cardtable.search.styles import StyledDeals, StylePosterior


class _QuickStyleModel(LoveLetterStyleModel):
    """Proposes fewer histories than the review's model, because a player is waiting."""

    proposals = 400


class StyledSearchModel(LoveLetterSearchModel):
    """Samples and plays deals by style. Its leaves are still valued as if the network played on."""

    posterior: StylePosterior
    """Only a model from `for_decision` has this."""

    def __init__(self, game: LoveLetter) -> None:
        super().__init__(game)
        self.style_model = _QuickStyleModel(game)

    def for_decision(self, view: View, rng: Rng) -> Self:
        model = copy(self)
        model.posterior = StylePosterior(self.style_model, view, rng)
        return model

    def sample_deals(self, view: View, count: int, rng: Rng) -> Any:
        sample = self.posterior.sample(count)
        sample.styles[:, view.seat[0]] = NETWORK_STYLE
        return sample

    def roll_out(self, view: View, deals: StyledDeals, moves: Array, rng: Rng) -> LeafValues:
        leaves: Any = self.posterior.roll_out(deals, moves.tolist(), self.horizon(view))
        return self.evaluate_leaves(leaves)
