"""Many hands at once, as NumPy arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cardtable.engine import plain
from cardtable.engine.batch import Array
from cardtable.engine.errors import IllegalMoveError, SetupError
from cardtable.engine.game import AnyGame
from cardtable.games import player_for


class Step(NamedTuple):
    """One row for each hand. A hand that has ended waits for the others."""

    seats: Array
    """Who is on turn, or -1 in a hand that waits."""
    observations: Array
    """What that seat may know, as float32; zero in a hand that waits."""
    masks: Array
    """By action: whether it is legal."""
    rewards: Array
    """By seat: what this step has brought, which is 0 until a hand ends."""
    done: bool
    """Whether all have ended, so that it is time to `reset`."""


class VectorEnv:
    """From `api.batch`. An episode is one hand, or a match where hands depend on each other."""

    def __init__(self, _game: AnyGame, _size: int, _seed: int | None) -> None:
        self._game, self._size, self._rng = _game, _size, np.random.default_rng(_seed)
        self._state: Any = None
        dealt = _game.deal(1, np.random.default_rng(0))
        self._width = plain.observation(_game, _game.view(dealt, dealt.turn)).shape[1]

    @property
    def observation_size(self) -> int:
        """The columns of `observations`."""
        return int(self._width)

    @property
    def action_count(self) -> int:
        """The columns of `masks`."""
        return self._game.move_count

    def actions(self, seat: int = 0) -> list[str]:
        """Each action as records write it when that seat makes it; "" if it never can."""
        if type(seat) is not int or not 0 <= seat < self._game.players:
            raise SetupError(f"seat must be from 0 to {self._game.players - 1}, not {seat!r}")
        return list(self._game.move_names(seat))

    def reset(self) -> Step:
        """Deals every hand anew."""
        self._deal(self._game.deal(self._size, self._rng))
        return self._report(np.zeros((self._size, self._game.players), np.float32))

    def _deal(self, state: Any) -> None:
        self._state, self._rows = state, np.arange(self._size)
        self._ended: list[tuple[Array, Any]] = []

    def _report(self, rewards: Array) -> Step:
        """`_state` has only the hands that are still being played, and `_rows` their places."""
        state, size = self._state, self._size
        self._view = view = self._game.view(state, state.turn) if len(state) else None
        seats = np.full(size, -1)
        seats[self._rows] = state.turn
        if view and len(view) == size:
            return Step(
                seats, plain.observation(self._game, view), view.legal.copy(), rewards, False
            )
        observations = np.zeros((size, self._width), np.float32)
        masks = np.zeros((size, self.action_count), bool)
        if view:
            observations[self._rows] = plain.observation(self._game, view)
            masks[self._rows] = view.legal
        return Step(seats, observations, masks, rewards, not view)

    def _on_turn(self) -> Any:
        if self._state is None or not self._view:
            raise SetupError("no hand is being played: call reset() first")
        return self._view

    def _checked(self, actions: ArrayLike) -> Array:
        view, given = self._on_turn(), np.asarray(actions)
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
        """One action for each hand. That of a hand which waits is ignored."""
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
                self._deal(game.following(ends, game.deal(self._size, self._rng)))
        return self._report(rewards)

    def advise(self, player: str) -> Array:
        """That player's action in each hand, to train against or to imitate."""
        view, actions = self._on_turn(), np.zeros(self._size, np.intp)
        if not isinstance(player, str):
            raise SetupError(f"player must be a name such as 'easy', not {player!r}")
        moves, choice = view.legal.argmax(1), view.legal.sum(1) > 1
        if choice.any():
            moves[choice] = player_for(player, self._game).choose(view.take(choice), self._rng)
        actions[self._rows] = moves
        return actions
