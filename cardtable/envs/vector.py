"""This module has the vectorized environment that `api.batch` returns.

It plays many hands side by side, and takes and gives NumPy arrays with one row for each hand.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cardtable.engine import plain
from cardtable.engine.batch import Array
from cardtable.engine.errors import IllegalMoveError, SetupError
from cardtable.engine.game import AnyGame
from cardtable.games import player_for


class Step(NamedTuple):
    """A Step is what `reset` and `step` return. A hand that has ended waits for the others."""

    seats: Array
    """This is the seat on turn in each hand, or -1 in a hand that waits."""
    observations: Array
    """This is what that seat may know, as float32 [hand, column].

    It is zero in a hand that waits.
    """
    masks: Array
    """This flags the legal actions, as [hand, action]."""
    rewards: Array
    """This is what the step has brought, as [hand, seat]. It is 0 until a hand ends."""
    done: bool
    """This is true once all hands have ended, so that it is time to `reset`."""


class VectorEnv:
    """Plays many hands side by side. Get one from `api.batch`.

    Call `reset`, and then `step` until the result is `done`. An episode is one hand, or a whole
    match where hands depend on each other. docs/bots.md lists the observations and
    actions.
    """

    def __init__(self, _game: AnyGame, _size: int, _seed: int | None) -> None:
        self._game, self._size, self._rng = _game, _size, np.random.default_rng(_seed)
        self._state: Any = None
        dealt = _game.deal(1, np.random.default_rng(0))
        self._width = plain.observation(_game, _game.view(dealt, dealt.turn)).shape[1]

    @property
    def observation_size(self) -> int:
        """Return the number of columns in `Step.observations`."""
        return int(self._width)

    @property
    def action_count(self) -> int:
        """Return the number of actions, which is that of the columns in `Step.masks`."""
        return self._game.move_count

    def actions(self, seat: int = 0) -> list[str]:
        """Return each action's name in records when that seat makes it, or "" if it never can."""
        if type(seat) is not int or not 0 <= seat < self._game.players:
            raise SetupError(f"seat must be from 0 to {self._game.players - 1}, not {seat!r}")
        return list(self._game.move_names(seat))

    def reset(self) -> Step:
        """Deal every hand anew, and return the first step."""
        self._begin_hands(self._game.deal(self._size, self._rng))
        return self._observe(np.zeros((self._size, self._game.players), np.float32))

    def _begin_hands(self, state: Any) -> None:
        self._state, self._rows = state, np.arange(self._size)
        self._ended: list[tuple[Array, Any]] = []

    def _observe(self, rewards: Array) -> Step:
        """Build the step. `_state` has only the unfinished hands, and `_rows` their places."""
        state, size = self._state, self._size
        self._view = view = self._game.view(state, state.turn) if len(state) else None
        seats = np.full(size, -1)
        seats[self._rows] = state.turn
        if view and len(view) == size:
            observations = plain.observation(self._game, view)
            return Step(seats, observations, view.legal.copy(), rewards, False)
        observations = np.zeros((size, self._width), np.float32)
        masks = np.zeros((size, self.action_count), bool)
        if view:
            observations[self._rows] = plain.observation(self._game, view)
            masks[self._rows] = view.legal
        return Step(seats, observations, masks, rewards, not view)

    def _current_view(self) -> Any:
        if self._state is None or not self._view:
            raise SetupError("no hand is being played: call reset() first")
        return self._view

    def _checked(self, actions: ArrayLike) -> Array:
        """Return the actions of the unfinished hands, or raise an error if one is not legal."""
        view, given = self._current_view(), np.asarray(actions)
        if given.shape != (self._size,) or given.dtype.kind not in "iu":
            found = f"{given.dtype} of shape {given.shape}"
            raise SetupError(
                f"pass one whole number for each of the {self._size} hands, not {found}"
            )
        moves = given[self._rows].astype(np.intp)
        exists = (moves >= 0) & (moves < self.action_count)
        if not (legal := exists & view.legal[np.arange(len(moves)), moves * exists]).all():
            at = int(legal.argmin())
            why = self._game.refusal(view.take([at]), moves[at]) if exists[at] else "There is none."
            raise IllegalMoveError(f"action {moves[at]} in hand {self._rows[at]}: {why}")
        return moves

    def step(self, actions: ArrayLike) -> Step:
        """Make one action in each hand, and return the next step.

        The action of a hand that waits is ignored. An illegal one raises an IllegalMoveError, and
        then no hand moves.
        """
        game = self._game
        moves = self._checked(actions)
        self._state = state = game.step(self._state, moves)
        rewards = np.zeros((self._size, game.players), np.float32)
        if (over := state.finished).any():
            self._ended.append((self._rows[over], ends := state.take(over)))
            rewards[self._rows[over]] = game.payoff(ends)
            self._state, self._rows = state.take(~over), self._rows[~over]
        if game.whole_matches and not len(self._state):
            rows, parts = zip(*self._ended, strict=True)
            ends = type(state).joined(parts).take(np.concatenate(rows).argsort())
            if not game.match_rule.winners(ends).any(1).all():
                self._begin_hands(game.following(ends, game.deal(self._size, self._rng)))
        return self._observe(rewards)

    def advise(self, player: str) -> Array:
        """Return a computer player's action in each hand, to train against or to imitate.

        `player` is a level such as "easy", or any other player that the commands take.
        """
        view, actions = self._current_view(), np.zeros(self._size, np.intp)
        if not isinstance(player, str):
            raise SetupError(f"player must be a name such as 'easy', not {player!r}")
        moves, choice = view.legal.argmax(1), view.legal.sum(1) > 1
        if choice.any():
            moves[choice] = player_for(player, self._game).choose(view.take(choice), self._rng)
        actions[self._rows] = moves
        return actions
