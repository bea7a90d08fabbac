"""This module defines what a computer player is, and asks players for moves and whole hands.

States and views are batches, with one row for each hand. A view holds only what one seat may know,
and is all that a player gets.
"""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np

from cardtable.engine.batch import Array, Rng, pick
from cardtable.engine.errors import BotError
from cardtable.engine.game import Game, SeatView, StateT


class Player(Protocol):
    """A computer player chooses moves for many hands at once, from its own game's views."""

    def choose(self, view: Any, rng: Rng) -> Array:
        """Return a legal move for each row. In every row it is the viewer's turn."""


class RandomPlayer:
    """Makes every legal move equally often, in any game."""

    def choose(self, view: SeatView, rng: Rng) -> Array:
        return pick(view.legal, rng)


def random_argmax(values: Array, legal: Array, rng: Rng) -> Array:
    """Return each row's legal move of the highest value, and break ties at random.

    `values` and `legal` are [row, move].
    """
    values = np.where(legal, values, -np.inf)
    return pick(values >= values.max(1, keepdims=True) - 1e-6, rng)


def seeded_rng(seed: int | None, view: SeatView) -> Rng:
    """Return a random generator that depends only on the seed and the view, if there is a seed."""
    if seed is None:
        return np.random.default_rng()
    return np.random.default_rng(list(hashlib.sha256(b"%d " % seed + view.to_bytes()).digest()))


def decide(player: Player, view: SeatView, seed: int | None) -> int:
    """Return the player's move for a view of one row. It is not asked for a forced move."""
    if view.legal.sum() == 1:
        return int(view.legal.argmax())
    return int(player.choose(view, seeded_rng(seed, view))[0])


def play_hands(
    game: Game[StateT, Any],
    state: StateT,
    players: Sequence[Player],
    who: Array,
    rng: Rng,
    log: list[tuple[Array, Array]] | None = None,
    on_failure: Callable[[BotError], Array] | None = None,
) -> StateT:
    """Play every row to its end. `who` gives the index in `players` as [row, seat].

    At each step, `log` gets the seats on turn and their moves. A bot's failure is raised, unless
    `on_failure` takes it and flags the rows to give up. Those end with arbitrary moves.
    """
    rows, given_up = np.arange(len(state)), np.zeros(len(state), bool)
    while not state.finished.all():
        legal = game.legal(state)
        moves = legal.argmax(1)
        mover = np.where(legal.sum(1) > 1, who[rows, state.turn], -1)
        for index, player in enumerate(players):
            while (turn := (mover == index) & ~given_up).any():
                theirs = state.take(turn)
                try:
                    moves[turn] = player.choose(game.view(theirs, theirs.turn), rng)
                    break
                except BotError as error:
                    error.row = int(rows[turn][error.row])
                    if on_failure is None:
                        raise
                    given_up |= on_failure(error)
        if log is not None:
            log.append((state.turn, moves))
        state = game.step(state, moves)
    return state
