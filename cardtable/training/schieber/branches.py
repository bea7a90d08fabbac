"""Branching rollouts, which give Schieber's stage `lookahead` its training targets.

A line is one course of play. Each hand has a main line, and at each of the learner's choices on it
some other moves start branches, on the same deal and with the same random numbers. Two lines that
differ in one move share most of their luck, so the gap between them is a far less noisy target than
a hand's result. A branch stops after a few tricks and asks the value network.
"""

from dataclasses import dataclass, replace

import numpy as np
from torch import nn

from cardtable.engine.batch import Array, Batch, Rng
from cardtable.games.jass.cards import LAST_TRICK_BONUS, MATCH_BONUS, POINTS, unpack
from cardtable.games.jass.holdings import one_hot
from cardtable.games.jass.partnership.features import features
from cardtable.games.jass.schieber.computer import leaf_values
from cardtable.games.jass.schieber.computer.leaf_values import LAST_LEAF_TRICK, LAST_TRICK, MATCH
from cardtable.games.jass.schieber.computer.match_equity import hand_equity, match_at_stake
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.training.buffers import Samples, joined
from cardtable.training.device import Device
from cardtable.training.schieber.critic import point_unit
from cardtable.training.schieber.scripted_seats import ScriptedSeats


@dataclass(frozen=True)
class Branching:
    """These settings say which alternatives are tried, and for how many tricks."""

    reach: float
    """An alternative whose logit is so far below the best has the chance 1/e. 0 tries none."""
    tricks: int
    td_lambda: float
    outer_reach: float = 1.0
    """This scales the reach outside tricks 4 to 7."""


@dataclass(frozen=True, eq=False)
class _Lines(Batch):
    hand: Array
    number: Array
    """Each line has a number. A main line has that of its hand."""
    last_trick: Array


@dataclass(frozen=True)
class _Snapshot:
    """These are the lines between two tricks, with the value network's inputs and chances."""

    state: State
    number: Array
    chances: Array
    inputs: Array | None


@dataclass(frozen=True)
class Choices:
    """These are the learner's decisions on the main lines. `tried` is [row, move]."""

    state: State
    tried: Array
    gains: Array
    """The mover's unmultiplied points are [row, move], up to a constant in each row."""


class RolloutTree:
    """A tree holds the lines of one batch. `play` fills it, and the other methods read it."""

    def __init__(
        self, policy: nn.Module, values: nn.Module, device: Device, branching: Branching
    ) -> None:
        self.policy, self.values, self.device, self.branching = policy, values, device, branching
        self.snapshots: list[_Snapshot] = []
        self.forks: list[tuple[State, Array]] = []
        """Each entry has some decisions, and their lines' numbers as [row, move], or -1."""

    def _infer(self, network: nn.Module, inputs: Array) -> Array:
        return self.device.infer(network, self.device.inputs(inputs))

    def _step(self, state: State, lines: _Lines, rng: Rng) -> tuple[State, _Lines]:
        """Make one move in every line, and append the branches that start here."""
        view = seat_view(state, state.turn)
        moves, choice = view.legal.argmax(1), view.legal.sum(1) > 1
        scripted = self.seats.scripted[lines.hand, state.turn]
        if len(rows := np.flatnonzero(choice & scripted)):
            moves[rows] = self.seats.moves(view.take(rows), lines.hand[rows])
        if not len(rows := np.flatnonzero(choice & ~scripted)):
            return play.step(state, moves), lines
        logits = self._infer(self.policy, features(view.take(rows)))
        logits = np.where(view.legal[rows], logits, -1e4)
        moves[rows] = (logits + self.seats.noise[lines.hand[rows]]).argmax(1)

        main = lines.number[rows] < len(self.dealt)
        rows, gaps = rows[main], logits[main].max(1, keepdims=True) - logits[main]
        made = one_hot(moves[rows], gaps.shape[1])
        middle = np.isin(state.played_count[rows, None] // 4 + 1, range(4, 8))
        reach = self.branching.reach * np.where(middle, 1, self.branching.outer_reach)
        branches = (gaps < reach * rng.exponential(size=gaps.shape)) & ~made
        forks, alternatives = branches.nonzero()
        numbers = np.where(made, lines.number[rows, None], -1)
        numbers[branches] = self.count + np.arange(len(forks))
        self.count += len(forks)
        self.forks.append((state.take(rows), numbers))

        old = lines.take(rows[forks])
        last = state.played_count[rows[forks]] // 4 + self.branching.tricks
        last = np.where((last > LAST_LEAF_TRICK) | self.at_stake[old.hand], 9, last)
        new = replace(old, number=numbers[branches], last_trick=last)
        state = state.take(np.append(np.arange(len(state)), rows[forks]))
        return play.step(state, np.append(moves, alternatives)), _Lines.joined([lines, new])

    def _take_snapshot(self, state: State, lines: _Lines, trick: int) -> None:
        chances, inputs = np.zeros((len(state), MATCH.stop), np.float32), None
        if trick <= LAST_LEAF_TRICK:
            inputs = leaf_values.value_features(state, self.seats.scripted[lines.hand])
            chances = leaf_values.chances(state, self._infer(self.values, inputs))
        self.snapshots.append(_Snapshot(state, lines.number, chances, inputs))

    def play(self, dealt: State, seats: ScriptedSeats, rng: Rng) -> None:
        """Play every line to its last trick."""
        self.dealt, self.seats, self.count = dealt, seats, len(dealt)
        self.at_stake, hands = match_at_stake(dealt), np.arange(len(dealt))
        state, lines = dealt, _Lines(dealt.turn, hands, hands, np.full(len(dealt), 9))
        while (calling := state.contract < 0).any():
            called, theirs = self._step(state.take(calling), lines.take(calling), rng)
            state = State.joined([state.take(~calling), called])
            lines = _Lines.joined([lines.take(~calling), theirs])
        for trick in range(1, 10):
            for _ in range(4):
                state, lines = self._step(state, lines, rng)
            self._take_snapshot(state, lines, trick)
            if not (going_on := ~state.finished & (lines.last_trick > trick)).any():
                break
            state, lines = state.take(going_on), lines.take(going_on)

    def choices(self) -> Choices:
        """Return the decisions with their gains: λ-returns over the same tricks for all moves."""
        values = np.zeros((self.count, 10))
        for trick, snapshot in enumerate(self.snapshots, 1):
            score = leaf_values.leaf_values(snapshot.state, snapshot.chances).score
            values[snapshot.number, trick:] = hand_equity(snapshot.state, score)[:, None]
        values[:, LAST_LEAF_TRICK + 1] = values[:, 9]
        state = State.joined([state for state, _ in self.forks])
        numbers = np.concatenate([numbers for _, numbers in self.forks])
        at_stake = self.at_stake[np.where(numbers < 0, self.count, numbers).min(1)]
        first = np.where(at_stake, 9, state.played_count // 4 + 1)[:, None]
        returns = values[numbers, (first + self.branching.tricks - 1).clip(max=9)]
        for ahead in reversed(range(self.branching.tricks - 1)):
            sooner = values[numbers, (first + ahead).clip(max=9)]
            returns = sooner + self.branching.td_lambda * (returns - sooner)
        return Choices(state, numbers >= 0, returns * (numbers >= 0) / point_unit(state)[:, None])

    def positions(self) -> Samples:
        """Return the value network's samples, whose targets are λ-returns."""
        returns, known = np.zeros((self.count, MATCH.stop), np.float32), np.zeros(self.count, bool)
        parts = []
        for snapshot in reversed(self.snapshots):
            state, number, inputs = snapshot.state, snapshot.number, snapshot.inputs
            later, valid = returns[number], known[number]
            if inputs is not None:
                parts.append(self._targets(state.take(valid), inputs[valid], later[valid]))
            weight = valid[:, None] * (1 if inputs is None else self.branching.td_lambda)
            now = snapshot.chances + weight * (later - snapshot.chances)
            team_0 = (state.taker & 1 == 0)[:, None]
            in_play = unpack(leaf_values.cards_left(state))
            now[:, :LAST_TRICK] = np.where(in_play, now[:, :LAST_TRICK], team_0)
            over = state.played_count == 36
            now[over, LAST_TRICK:] = np.hstack([team_0, state.tricks == 9])[over]
            # A hand that the target cuts short says nothing of its other cards.
            returns[number] = now
            known[number] = over | ~state.finished & (valid | (inputs is not None))
        return joined(parts)

    def _targets(self, state: State, inputs: Array, later: Array) -> Samples:
        """Turn team 0's returns into samples for the leader's team, as [row, output].

        `open` flags the outputs that are still undecided, and `lead` has the points that hang on
        each.
        """
        rows, slots = np.arange(len(state)), leaf_values.slots(state)
        team, ones = state.turn & 1, np.ones(len(state))
        team_0 = np.column_stack([later[rows[:, None], slots], later[:, LAST_TRICK]])
        leaders = np.where(team[:, None], 1 - team_0, team_0)
        in_play = unpack(leaf_values.cards_left(state))[rows[:, None], slots]
        points = POINTS[state.contract[:, None], slots] * in_play
        match_possible = state.tricks.min(1) == 0
        match_bonus = MATCH_BONUS * (match_possible & ~state.no_match_bonus)
        arrays = {
            "return": np.column_stack([leaders, later[rows, MATCH.start + team]]),
            "open": np.column_stack([in_play, ones, match_possible]),
            "lead": np.column_stack([2 * points, 2 * LAST_TRICK_BONUS * ones, match_bonus]),
        }
        tensors = {name: self.device.tensor(each).float() for name, each in arrays.items()}
        return tensors | {"inputs": self.device.inputs(inputs)}
