"""`master`'s playouts, which stop after a few tricks and ask the network for the rest."""

from cardtable.engine.batch import Array
from cardtable.games.jass.differenzler.computer.search_model import DifferenzlerSearchModel
from cardtable.games.jass.differenzler.rules.play import seat_view
from cardtable.games.jass.differenzler.rules.state import State, View
from cardtable.search.rollouts import Horizon

TRICKS = 2
"""A playout ends at the viewer's turn so many tricks on, unless the hand is nearly over by then."""
LAST_STOP = 6


def _stop(played_count: int) -> int:
    trick = played_count // 4 + TRICKS
    return 4 * trick if trick <= LAST_STOP else 36


class TruncatedSearchModel(DifferenzlerSearchModel):
    """Values an unfinished hand too, which has far less luck in it than a score."""

    def horizon(self, view: View) -> Horizon:
        stop = _stop(int(view.played_count[0]))
        return lambda state: (state.turn == view.seat[0]) & (state.played_count >= stop)

    def utility(self, view: View, ends: State) -> Array:
        if ends.finished.all():
            return super().utility(view, ends)
        later = seat_view(ends, ends.turn)
        return self.network.logits(later).max(1) + (later.prediction == 0)

    def rollout_length(self, view: View) -> float:
        played = int(view.played_count[0])
        return min(_stop(played) - played + 1, super().rollout_length(view))
