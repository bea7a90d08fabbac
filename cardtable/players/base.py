"""What every computer player offers, and the simplest one."""

import hashlib
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from cardtable.engine.batch import Array, Rng, pick
from cardtable.engine.errors import BotError
from cardtable.engine.game import Game, SeatView, StateT


class Player(Protocol):
    """A computer. It gets many hands at once, and its view is of its own game's kind."""

    def choose(self, view: Any, rng: Rng) -> Array:
        """A legal move for each row. In every row it is the viewer's turn."""


class RandomPlayer:
    """Makes every legal move equally often, in any game."""

    def choose(self, view: SeatView, rng: Rng) -> Array:
        return pick(view.legal, rng)


def best_by_lot(worth: Array, legal: Array, rng: Rng) -> Array:
    """For each row, the legal move that is worth the most. A tie is drawn by lot."""
    worth = np.where(legal, worth, -np.inf)
    return pick(worth >= worth.max(1, keepdims=True) - 1e-6, rng)


def generator(seed: int | None, view: SeatView) -> Rng:
    """With a seed, it depends on that and on the view, and on nothing else."""
    if seed is None:
        return np.random.default_rng()
    known = b"".join(array.tobytes() for array in view.told().values())
    return np.random.default_rng(list(hashlib.sha256(b"%d " % seed + known).digest()))


def decide(player: Player, view: SeatView, seed: int | None) -> int:
    """The move for a view of one row."""
    if view.legal.sum() == 1:
        return int(view.legal.argmax())
    return int(player.choose(view, generator(seed, view))[0])


class _RowDice:
    """Stands in for a generator, and draws each row from the one that it would have alone."""

    def __init__(self, seed: int, view: SeatView) -> None:
        self.seed, self.view = seed, view
        self.used = False

    def random(self, size: int | tuple[int, ...]) -> Array:
        count, *rest = np.atleast_1d(size)
        if count != len(self.view) or self.used:
            raise AttributeError("random")
        self.used = True
        rows = (self.view.take([row]) for row in range(count))
        return np.array([generator(self.seed, row).random(rest) for row in rows])


def decide_all(player: Player, view: SeatView, seed: int | None) -> Array:
    """The moves that `decide` gives row by row, in one batch where that comes to the same."""
    moves, choice = view.legal.argmax(1), view.legal.sum(1) > 1
    if not choice.any():
        return moves
    view = view.take(choice)
    rng: Any = np.random.default_rng() if seed is None else _RowDice(seed, view)
    try:
        moves[choice] = player.choose(view, rng)
    except AttributeError:  # it draws in a way that would mix up the rows
        moves[choice] = [decide(player, view.take([row]), seed) for row in range(len(view))]
    return moves


def play_hands(
    game: Game[StateT, Any],
    state: StateT,
    players: Sequence[Player],
    who: Array,
    rng: Rng,
    log: list[tuple[Array, Array]] | None = None,
) -> StateT:
    """Plays every row to its end. `who` is rows by seats, and indexes `players`.

    A `log` gets the seats on turn and their moves, at each step.
    """
    rows = np.arange(len(state))
    while not state.finished.all():
        legal = game.legal(state)
        moves = legal.argmax(1)
        mover = np.where(legal.sum(1) > 1, who[rows, state.turn], -1)
        for index, player in enumerate(players):
            if (turn := mover == index).any():
                theirs = state.take(turn)
                try:
                    moves[turn] = player.choose(game.view(theirs, theirs.turn), rng)
                except BotError as error:
                    error.row = int(rows[turn][error.row])
                    raise
        if log is not None:
            log.append((state.turn, moves))
        state = game.step(state, moves)
    return state
