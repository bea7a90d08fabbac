"""`master`'s playouts, which stop after a few tricks and ask the network for the rest."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.differenzler.computer.imagination import DifferenzlerImagination
from cardtable.games.jass.differenzler.rules.play import seat_view
from cardtable.games.jass.differenzler.rules.state import State, View
from cardtable.players.search import Master

TRICKS = 2
"""A playout ends at the viewer's turn so many tricks on, unless the hand is nearly over by then."""
LAST_STOP = 6


def _stop(played_count: int) -> int:
    trick = played_count // 4 + TRICKS
    return 4 * trick if trick <= LAST_STOP else 36


class Foresight(DifferenzlerImagination):
    """Values an unfinished hand too, which has far less luck in it than a score."""

    def worth(self, view: View, ends: State) -> Array:
        if ends.finished.all():
            return super().worth(view, ends)
        later = seat_view(ends, ends.turn)
        return self.network.logits(later).max(1) + (later.prediction == 0)

    def length(self, view: View) -> float:
        played = int(view.played_count[0])
        return min(_stop(played) - played + 1, super().length(view))


class Lookahead(Master):
    """Searches with `Foresight`."""

    def try_moves(self, trials: Sequence[tuple[Any, Array]], rng: Rng) -> list[Any]:
        return [self._play_on(deals, moves) for deals, moves in trials]

    def _play_on(self, deals: State, first_moves: Array) -> State:
        game, seat, stop = self.game, deals.turn[0], _stop(int(deals.played_count[0]))
        state = deals.take(np.tile(np.arange(len(deals)), len(first_moves)))
        state, rows = game.step(state, first_moves.repeat(len(deals))), np.arange(len(state))
        ends, places = [], []
        while len(rows):
            moves = (legal := game.legal(state)).argmax(1)
            there = state.finished | (state.turn == seat) & (state.played_count >= stop)
            if (choice := ~there & (legal.sum(1) > 1)).any():
                choosing = state.take(choice)
                logits = self.imagination.network.logits(game.view(choosing, choosing.turn))
                moves[choice] = logits.argmax(1)
            if there.any():
                ends.append(state.take(there))
                places.append(rows[there])
                state, rows, moves = state.take(~there), rows[~there], moves[~there]
            state = game.step(state, moves)
        return State.joined(ends).take(np.concatenate(places).argsort())
