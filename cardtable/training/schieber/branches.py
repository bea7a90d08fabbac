"""Plays a batch of hands, and beside each choice its alternatives, on the same deal and dice.

Two lines that differ in one move share most of their luck, so the gap between them is a far less
noisy target than a hand's result. A branch stops after a few tricks and asks the value network.
"""

from dataclasses import dataclass, replace

import numpy as np
from torch import nn

from cardtable.engine.batch import Array, Batch, Rng
from cardtable.games.jass.cards import LAST_TRICK_BONUS, MATCH_BONUS, POINTS, unpack
from cardtable.games.jass.holdings import one_hot
from cardtable.games.jass.partnership.features import features, stake
from cardtable.games.jass.schieber.computer import leaf_values
from cardtable.games.jass.schieber.computer.leaf_values import LAST_STOP, LAST_TRICK, MATCH
from cardtable.games.jass.schieber.computer.match_equity import hand_equity, match_at_stake
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.training.buffers import Samples, joined
from cardtable.training.machine import Machine
from cardtable.training.schieber.company import Company


@dataclass(frozen=True)
class Branching:
    """Which alternatives are tried, and how far."""

    reach: float
    """As in the stage's settings. 0 tries none."""
    tricks: int
    td_lambda: float


@dataclass(frozen=True, eq=False)
class _Lines(Batch):
    hand: Array
    number: Array
    """A hand's main line has the hand's own."""
    last_trick: Array


@dataclass(frozen=True)
class _Stop:
    """The lines between two tricks."""

    state: State
    number: Array
    chances: Array
    inputs: Array | None


@dataclass(frozen=True)
class Choices:
    """The learner's decisions on the main lines."""

    state: State
    tried: Array
    gains: Array
    """Rows by moves: unmultiplied points for the mover, up to a constant in each row."""


class Tree:
    """One batch. `grow` plays it, and the other methods read it."""

    def __init__(
        self, policy: nn.Module, values: nn.Module, machine: Machine, branching: Branching
    ) -> None:
        self.policy, self.values, self.machine, self.branching = policy, values, machine, branching
        self.stops: list[_Stop] = []
        self.forks: list[tuple[State, Array]] = []
        """The positions of a choice and, by move, the number of its line or -1."""

    def _ask(self, network: nn.Module, inputs: Array) -> Array:
        return self.machine.ask(network, self.machine.inputs(inputs))

    def _step(self, state: State, lines: _Lines, rng: Rng) -> tuple[State, _Lines]:
        view = seat_view(state, state.turn)
        moves, choice = view.legal.argmax(1), view.legal.sum(1) > 1
        scripted = self.company.scripted[lines.hand, state.turn]
        if len(rows := np.flatnonzero(choice & scripted)):
            moves[rows] = self.company.moves(view.take(rows), lines.hand[rows])
        if not len(rows := np.flatnonzero(choice & ~scripted)):
            return play.step(state, moves), lines
        logits = np.where(view.legal[rows], self._ask(self.policy, features(view.take(rows))), -1e4)
        moves[rows] = (logits + self.company.dice[lines.hand[rows]]).argmax(1)

        main = lines.number[rows] < len(self.dealt)
        rows, gaps = rows[main], logits[main].max(1, keepdims=True) - logits[main]
        made = one_hot(moves[rows], gaps.shape[1])
        branches = (gaps < self.branching.reach * rng.exponential(size=gaps.shape)) & ~made
        forks, alternatives = branches.nonzero()
        numbers = np.where(made, lines.number[rows, None], -1)
        numbers[branches] = self.count + np.arange(len(forks))
        self.count += len(forks)
        self.forks.append((state.take(rows), numbers))

        old = lines.take(rows[forks])
        last = state.played_count[rows[forks]] // 4 + self.branching.tricks
        last = np.where((last > LAST_STOP) | self.at_stake[old.hand], 9, last)
        new = replace(old, number=numbers[branches], last_trick=last)
        state = state.take(np.append(np.arange(len(state)), rows[forks]))
        return play.step(state, np.append(moves, alternatives)), _Lines.joined([lines, new])

    def _stop(self, state: State, lines: _Lines, trick: int) -> None:
        chances, inputs = np.zeros((len(state), MATCH.stop), np.float32), None
        if trick <= LAST_STOP:
            inputs = leaf_values.value_features(state, self.company.scripted[lines.hand])
            chances = leaf_values.chances(state, self._ask(self.values, inputs))
        self.stops.append(_Stop(state, lines.number, chances, inputs))

    def grow(self, dealt: State, company: Company, rng: Rng) -> None:
        """Plays every line to its last trick."""
        self.dealt, self.company, self.count = dealt, company, len(dealt)
        self.at_stake, hands = match_at_stake(dealt), np.arange(len(dealt))
        state, lines = dealt, _Lines(dealt.turn, hands, hands, np.full(len(dealt), 9))
        while (calling := state.contract < 0).any():
            called, theirs = self._step(state.take(calling), lines.take(calling), rng)
            state = State.joined([state.take(~calling), called])
            lines = _Lines.joined([lines.take(~calling), theirs])
        for trick in range(1, 10):
            for _ in range(4):
                state, lines = self._step(state, lines, rng)
            self._stop(state, lines, trick)
            if not (going_on := ~state.finished & (lines.last_trick > trick)).any():
                break
            state, lines = state.take(going_on), lines.take(going_on)

    def choices(self) -> Choices:
        """A move's gain is its line's λ-return, over the same tricks for all moves of a choice."""
        worth = np.zeros((self.count, 10))
        for trick, stop in enumerate(self.stops, 1):
            score = leaf_values.leaf_values(stop.state, stop.chances).score
            worth[stop.number, trick:] = hand_equity(stop.state, score)[:, None]
        worth[:, LAST_STOP + 1] = worth[:, 9]
        state = State.joined([state for state, _ in self.forks])
        numbers = np.concatenate([numbers for _, numbers in self.forks])
        at_stake = self.at_stake[np.where(numbers < 0, self.count, numbers).min(1)]
        first = np.where(at_stake, 9, state.played_count // 4 + 1)[:, None]
        returns = worth[numbers, (first + self.branching.tricks - 1).clip(max=9)]
        for ahead in reversed(range(self.branching.tricks - 1)):
            sooner = worth[numbers, (first + ahead).clip(max=9)]
            returns = sooner + self.branching.td_lambda * (returns - sooner)
        unit = stake(state) * (1 - 2 * (state.turn & 1))
        return Choices(state, numbers >= 0, returns * (numbers >= 0) / unit[:, None])

    def positions(self) -> Samples:
        """For the value network: each output's λ-return, and the points that hang on it."""
        returns, known = np.zeros((self.count, MATCH.stop), np.float32), np.zeros(self.count, bool)
        parts = []
        for stop in reversed(self.stops):
            state, later, seen_on = stop.state, returns[stop.number], known[stop.number]
            if stop.inputs is not None:
                parts.append(
                    self._targets(state.take(seen_on), stop.inputs[seen_on], later[seen_on])
                )
            trust = seen_on[:, None] * (1 if stop.inputs is None else self.branching.td_lambda)
            now = stop.chances + trust * (later - stop.chances)
            team_0 = (state.taker & 1 == 0)[:, None]
            now[:, :LAST_TRICK] = np.where(
                unpack(leaf_values.cards_left(state)), now[:, :36], team_0
            )
            over = state.played_count == 36
            now[over, LAST_TRICK:] = np.hstack([team_0, state.tricks == 9])[over]
            # A hand that the target cuts short says nothing of its other cards.
            returns[stop.number] = now
            known[stop.number] = over | ~state.finished & (seen_on | (stop.inputs is not None))
        return joined(parts)

    def _targets(self, state: State, inputs: Array, later: Array) -> Samples:
        rows, slots = np.arange(len(state)), leaf_values.slots(state)
        team, ones = state.turn & 1, np.ones(len(state))
        team_0 = np.column_stack([later[rows[:, None], slots], later[:, LAST_TRICK]])
        leaders = np.where(team[:, None], 1 - team_0, team_0)
        in_play = unpack(leaf_values.cards_left(state))[rows[:, None], slots]
        points, hope = POINTS[state.contract[:, None], slots] * in_play, state.tricks.min(1) == 0
        arrays = {
            "return": np.column_stack([leaders, later[rows, MATCH.start + team]]),
            "open": np.column_stack([in_play, ones, hope]),
            "lead": np.column_stack(
                [
                    2 * points,
                    2 * LAST_TRICK_BONUS * ones,
                    MATCH_BONUS * (hope & ~state.no_match_bonus),
                ]
            ),
        }
        tensors = {name: self.machine.tensor(each).float() for name, each in arrays.items()}
        return tensors | {"inputs": self.machine.inputs(inputs)}
