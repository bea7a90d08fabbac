"""Truncated rollouts for Differenzler's `master`: they stop early, and the network values the rest.

The idea is from Tesauro and Galperin, "On-line Policy Improvement using Monte-Carlo Search", 1996.
The network's logits are action values, in points, so the best one is a leaf's value. It plays a
prediction of 0 as one of -1, which the leaf's value makes up for. Every `view` has one row.
"""

from cardtable.engine.batch import Array
from cardtable.games.jass.differenzler.computer.search_model import DifferenzlerSearchModel
from cardtable.games.jass.differenzler.rules.play import seat_view
from cardtable.games.jass.differenzler.rules.state import State, View
from cardtable.search.rollouts import Horizon

TRICKS = 2
"""A rollout ends at the viewer's turn so many tricks on, unless the hand is nearly over by then."""
LAST_LEAF_TRICK = 6


def _stop(played_count: int) -> int:
    """Return how many cards must have been played before a rollout may stop."""
    trick = played_count // 4 + TRICKS
    return 4 * trick if trick <= LAST_LEAF_TRICK else 36


class TruncatedSearchModel(DifferenzlerSearchModel):
    """Values an unfinished hand too, which has far less variance than a final score."""

    def horizon(self, view: View) -> Horizon:
        stop = _stop(int(view.played_count[0]))
        return lambda state: (state.turn == view.seat[0]) & (state.played_count >= stop)

    def utility(self, view: View, leaves: State) -> Array:
        if leaves.finished.all():
            return super().utility(view, leaves)
        later = seat_view(leaves, leaves.turn)
        return self.network.logits(later).max(1) + (later.prediction == 0)

    def rollout_length(self, view: View) -> float:
        played = int(view.played_count[0])
        return min(_stop(played) - played + 1, super().rollout_length(view))
