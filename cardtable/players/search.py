"""The level `master` checks its network's move by determinized Monte Carlo search (`search/`).

It samples deals that fit its view, and rolls the network's likeliest moves out on all of them.
After each pass it eliminates the moves that don't gain enough over the network's own.
"""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import SeatView
from cardtable.search.comparison import Comparison
from cardtable.search.model import SearchModel

_FEWEST_DEALS = 8


@dataclass(frozen=True)
class SearchSettings:
    """Says how long `master` searches, and how sure it must be to overrule its network."""

    budget: int
    """Each pass of a move may cost about so many network decisions."""
    most_deals: int
    z_thresholds: tuple[float, ...]
    """After each pass, a move stays if its gain beats its handicap by so many standard errors."""
    prior_weight: float
    """A move's handicap is so many points for each unit of logit below the network's move."""
    candidates: int | None = None
    logit_range: float = np.inf
    """A move whose logit lies this far below the best is not tried."""


class SearchPlayer:
    """Keeps to the network's move, unless another does clearly better in the rollouts."""

    def __init__(self, model: SearchModel, settings: SearchSettings) -> None:
        self.model, self.settings = model, settings

    def _candidates(self, view: SeatView, logits: Array) -> list[int]:
        """Return the moves to try, with the network's own first and no two equivalent."""
        order = np.argsort(-logits)
        order = order[logits[order] > logits.max() - self.settings.logit_range]
        _, firsts = np.unique(self.model.equivalent_moves(view)[order], return_index=True)
        most = None if self.model.is_last_move(view) else self.settings.candidates
        return order[np.sort(firsts)][:most].tolist()

    def _search(self, view: SeatView, logits: Array, rng: Rng) -> int:
        moves, settings = self._candidates(view, logits), self.settings
        usual, prior = moves[0], self.model.convention_prior(view)
        if len(moves) == 1:
            return usual
        handicaps = settings.prior_weight * (logits.max() - logits) + (prior[usual] - prior).clip(0)
        model = self.model.for_decision(view, rng)
        comparison = Comparison(model, view, rng, settings.budget, model.utility)
        for z in settings.z_thresholds:
            comparison.run_pass(moves, _FEWEST_DEALS, settings.most_deals)
            moves = comparison.survivors(moves, usual, z, handicaps)
            if moves == [usual]:
                break
        return max(moves, key=lambda move: comparison.gains(move, usual).mean() - handicaps[move])

    def choose(self, view: SeatView, rng: Rng) -> Array:
        logits = self.model.network.logits(view)
        return np.array([self._search(view.take([r]), logits[r], rng) for r in range(len(view))])
