"""`master`: plays its candidates out with the network over imagined deals."""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import SeatView
from cardtable.players.imagination import Imagination


@dataclass(frozen=True)
class Effort:
    """How long a game's master thinks, and how sure it must be to overrule its network."""

    work: int
    """Network decisions in each of a move's passes."""
    most_deals: int
    cautions: tuple[float, ...]
    """For each pass, the standard errors by which a gain must clear the bar to stay in."""
    trust: float
    """The bar, in worth, for each unit of logit below the network's move."""
    candidates: int | None = None
    reach: float = np.inf
    """How far a candidate's logit may lie below the best."""


class Master:
    """Keeps to the network's move, unless another does clearly better in the playouts."""

    def __init__(self, imagination: Imagination, effort: Effort) -> None:
        self.imagination, self.effort = imagination, effort

    def _candidates(self, view: SeatView, logits: Array) -> tuple[Array, Array]:
        """The network's own move comes first. With each, the gain that it must clear."""
        order = np.argsort(-logits)
        order = order[logits[order] > logits.max() - self.effort.reach]
        _, firsts = np.unique(self.imagination.twins(view)[order], return_index=True)
        most = None if self.imagination.is_last_move(view) else self.effort.candidates
        moves = order[np.sort(firsts)][:most]
        scruples = self.imagination.scruples(view)[moves]
        bars = self.effort.trust * (logits.max() - logits[moves]) + (scruples[0] - scruples).clip(0)
        return moves, bars

    def _gains(self, view: SeatView, moves: Array, rng: Rng) -> Array:
        """Moves by new deals: the lead over the first move."""
        mind = self.imagination
        affordable = self.effort.work / (len(moves) * mind.length(view))
        deals = mind.imagine(view, int(np.clip(affordable, 8, self.effort.most_deals)), rng)
        worth = mind.worth(view, mind.try_moves(view, deals, moves, rng)).reshape(len(moves), -1)
        return worth - worth[0]

    def _ponder(self, view: SeatView, logits: Array, rng: Rng) -> int:
        moves, bars = self._candidates(view, logits)
        leads = np.zeros((len(moves), 0))
        for caution in self.effort.cautions:
            if len(moves) == 1:
                return int(moves[0])
            leads = np.hstack([leads, self._gains(view, moves, rng) - bars[:, None]])
            kept = leads.mean(1) > caution * leads.std(1) / leads.shape[1] ** 0.5
            kept[0] = True
            moves, bars, leads = moves[kept], bars[kept], leads[kept]
        return int(moves[leads.mean(1).argmax()])

    def choose(self, view: SeatView, rng: Rng) -> Array:
        logits = self.imagination.network.logits(view)
        return np.array([self._ponder(view.take([r]), logits[r], rng) for r in range(len(view))])
