"""Comparing moves on shared deals, and eliminating those that fall behind.

This is successive elimination (Even-Dar, Mannor and Mansour, "Action Elimination and Stopping
Conditions for the Multi-Armed Bandit and Reinforcement Learning Problems", 2006). With a cap on the
survivors of each pass it is successive halving (Karnin, Koren and Somekh, "Almost Optimal
Exploration in Multi-Armed Bandits", 2013). All moves of a pass get the same deals, so most of the
cards' luck cancels from their differences.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import SeatView
from cardtable.intervals import standard_error
from cardtable.search.model import SearchModel


@dataclass
class Comparison:
    """Collects the results of the moves of one decision, a pass at a time."""

    model: SearchModel
    view: SeatView
    rng: Rng
    budget: int
    """A pass samples as many deals as about so many network decisions pay for."""
    score: Callable[[Any, Any], Array]
    """Gets the view and evaluated leaves, and returns a result for each leaf."""
    results: dict[int, Array] = field(default_factory=lambda: defaultdict(lambda: np.zeros(0)))
    """Each move's results by deal. An eliminated move has only those of the first deals."""

    def run_pass(self, moves: Sequence[int], fewest: float, most: int) -> tuple[Any, Any]:
        """Try the moves on `fewest` to `most` fresh deals. Return those deals and the leaves."""
        affordable = self.budget / (len(moves) * self.model.rollout_length(self.view))
        deals = self.model.sample_deals(self.view, int(np.clip(affordable, fewest, most)), self.rng)
        leaves = self.model.roll_out(self.view, deals, np.array(moves), self.rng)
        by_move = self.score(self.view, leaves).reshape(len(moves), -1)
        for move, results in zip(moves, by_move, strict=True):
            self.results[move] = np.append(self.results[move], results)
        return deals, leaves

    def gains(self, move: int, reference: int) -> Array:
        """Return by deal how much better the move did than one that was tried at least as often."""
        own = self.results[move]
        return own - self.results[reference][: len(own)]

    def survivors(
        self,
        moves: Sequence[int],
        reference: int,
        z: float,
        handicaps: Array | None = None,
        most: int | None = None,
    ) -> list[int]:
        """Return the reference and the moves whose mean gain over it is z standard errors or more.

        A negative z keeps moves that may yet be better. Each move's gain is first reduced by its
        entry in `handicaps`. Only the `most` promising moves are considered, and their order stays.
        """
        bounds = {}
        for move in moves:
            gains = self.gains(move, reference) - (0 if handicaps is None else handicaps[move])
            bounds[move] = gains.mean() - z * standard_error(gains)
        promising = sorted(moves, key=lambda move: -bounds[move])[:most]
        return [m for m in moves if m == reference or (m in promising and bounds[m] >= 0)]
