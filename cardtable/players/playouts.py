"""Playing imagined deals on with a network."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import AnyGame, StateT
from cardtable.players.network import Network

Horizon: TypeAlias = Callable[[Any], Array]
"""Which rows of a state have been played far enough."""


def play_on(
    game: AnyGame, network: Network, deals: StateT, moves: Array, horizon: Horizon, rng: Rng
) -> StateT:
    """Every deal after each move in turn, played to its end or to the horizon.

    If the network samples, the playouts of a deal share their dice, so comparing them is fairer.
    """
    deal = np.tile(np.arange(len(deals)), len(moves))
    dice = rng.gumbel(size=(len(deals), game.move_count)) if network.samples else None
    state, rows = game.step(deals.take(deal), moves.repeat(len(deals))), np.arange(len(deal))
    ends, places = [], []
    while True:
        if (there := state.finished | horizon(state)).any():
            ends.append(state.take(there))
            places.append(rows[there])
            if there.all():
                return type(state).joined(ends).take(np.concatenate(places).argsort())
            state, rows = state.take(~there), rows[~there]
        view = game.view(state, state.turn)
        moves = view.legal.argmax(1)
        if (choice := view.legal.sum(1) > 1).any():
            logits = network.logits(view.take(choice))
            if dice is not None:
                # Each turn of a deal reads another row of the dice.
                dice = np.roll(dice, 1, axis=0)
                logits += dice[deal[rows[choice]]]
            moves[choice] = logits.argmax(1)
        state = game.step(state, moves)
