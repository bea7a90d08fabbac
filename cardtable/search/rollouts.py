"""Rollouts: playing sampled deals on with a policy, after each candidate move."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import AnyGame, StateT

Horizon: TypeAlias = Callable[[Any], Array]
"""Flags the rows of a state that have been played far enough."""


class Policy(Protocol):
    """Rates the moves of a view. A `players.network.Network` is one."""

    samples: bool
    """Whether a move is drawn from the softmax of the logits, and not the highest taken."""

    def logits(self, view: Any) -> Array:
        """Return logits as [row, move], with minus infinity for a move that is ruled out."""


def roll_out(
    game: AnyGame, policy: Policy, deals: StateT, moves: Array, horizon: Horizon, rng: Rng
) -> StateT:
    """Play each move on each deal, and go on to the horizon. The result's rows run [move, deal].

    If the policy samples, the rollouts of one deal share their Gumbel noise. These common random
    numbers make the moves' results easier to compare.
    """
    noise = rng.gumbel(size=(len(deals), game.move_count)) if policy.samples else None
    return play_on(game, lambda view, _deal: policy.logits(view), deals, moves, horizon, noise)


def play_on(
    game: AnyGame,
    logits_of: Callable[[Any, Array], Array],
    deals: StateT,
    moves: Array,
    horizon: Horizon,
    noise: Array | None,
) -> StateT:
    """Roll out with a policy that may differ by deal: `logits_of` gets views and their deals.

    Any `noise`, as [deal, move], is added to the logits before the highest is taken.
    """
    deal = np.tile(np.arange(len(deals)), len(moves))
    state, rows = game.step(deals.take(deal), moves.repeat(len(deals))), np.arange(len(deal))
    leaves, places = [], []
    while True:
        if (stopped := state.finished | horizon(state)).any():
            leaves.append(state.take(stopped))
            places.append(rows[stopped])
            if stopped.all():
                return type(state).joined(leaves).take(np.concatenate(places).argsort())
            state, rows = state.take(~stopped), rows[~stopped]
        view = game.view(state, state.turn)
        moves = view.legal.argmax(1)
        if (choice := view.legal.sum(1) > 1).any():
            logits = logits_of(view.take(choice), deal[rows[choice]])
            if noise is not None:
                # Each turn of a deal reads another row of the noise.
                noise = np.roll(noise, 1, axis=0)
                logits += noise[deal[rows[choice]]]
            moves[choice] = logits.argmax(1)
        state = game.step(state, moves)
