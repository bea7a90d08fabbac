"""Plays a batch of hands and turns it into PPO's lessons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import NOBODY, Array, Rng, pick, seats_from
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.schieber.computer import conventions
from cardtable.games.jass.schieber.computer.features import one_hot, stake
from cardtable.games.jass.schieber.computer.race import hand_worth
from cardtable.games.jass.schieber.game import ENCODERS
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.moves import FIRST_CALL, MOVE_NAMES
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.schieber.rules.view import View, seat_view
from cardtable.training.jass import critic as values
from cardtable.training.machine import Machine, masked

LEARNER, SCRIPT, CARELESS, FIRST_RIVAL = range(4)
_SLIPS = 0.1
"""A careless seat follows the script, but plays this share of its cards at random."""
Lessons = dict[str, Tensor]


def encode(network: nn.Module, view: View) -> Array:
    return ENCODERS[str(network.feature_version)](view)


def _others(masks: Array, view: View) -> Array:
    """Rows by cards by the three other seats."""
    return unpack(masks[np.arange(len(view))[:, None], seats_from(view.seat, 4)[:, 1:]]).mT


def possible_holders(view: View) -> Array:
    return _others(view.possible, view)


def belief_targets(state: State, view: View) -> dict[str, Array]:
    """For each card: which other seat holds it, and which could."""
    return {"holds": _others(state.hands, view), "could_hold": possible_holders(view)}


def belief_loss(logits: Tensor, lessons: Lessons) -> Tensor:
    log_chances = masked(logits, lessons["could_hold"]).log_softmax(-1)
    return -(log_chances * lessons["holds"]).sum() / lessons["holds"].sum().clamp(min=1)


def _goodwill(view: View, usual: float, expected: float) -> Array:
    """The points that each move is credited with for being conventional."""
    preferences = conventions.preferences(view)
    is_usual = preferences == preferences.max(1, keepdims=True)
    is_usual[:, FIRST_CALL:] = False
    return (usual * is_usual + expected * conventions.expectations(view)).astype(np.float32)


def joined(parts: Sequence[Lessons]) -> Lessons:
    return {name: torch.cat([part[name] for part in parts]) for name in parts[0]}


def minibatches(lessons: Lessons, count: int, machine: Machine, rng: Rng) -> Iterator[Lessons]:
    order = machine.tensor(rng.permutation(len(next(iter(lessons.values())))))
    for rows in order.tensor_split(count):
        yield {name: tensor.index_select(0, rows) for name, tensor in lessons.items()}


def _unit(state: State) -> Array:
    """Team 0's points for one unmultiplied point of the team on turn."""
    return stake(state) * (1 - 2 * (state.turn & 1))


@dataclass(frozen=True)
class _Positions:
    """Positions as the critic judged them. Worth is in team 0's points."""

    state: State
    seen: Tensor
    banked: Array
    worth: Array


@dataclass(frozen=True)
class _Turn:
    """One move in each open hand."""

    hands: Array
    forced: Array
    unit: Array
    usual_worth: Array
    """Of all moves, by their chances."""
    after: _Positions
    learning: Array
    """The rows in which the learner chose."""
    decisions: Lessons


class SelfPlay:
    """The critic judges the position after every move that the learner could make.

    So the luck of which move was drawn stays out of the returns, and untried moves teach too.
    """

    def __init__(
        self,
        policy: nn.Module,
        critic: nn.Module,
        machine: Machine,
        pull: tuple[float, float],
        rivals: Sequence[nn.Module],
    ) -> None:
        self.policy, self.critic, self.machine = policy, critic, machine
        self.pull, self.rivals = pull, rivals

    def _policy(self, network: nn.Module, view: View) -> tuple[Tensor, Tensor]:
        inputs = self.machine.inputs(encode(network, view))
        logits, _ = self.machine.run(network, inputs)
        return inputs, masked(logits, self.machine.tensor(view.legal)).log_softmax(1)

    def _decide(self, state: State, view: View) -> Lessons:
        inputs, log_policy = self._policy(self.policy, view)
        arrays = belief_targets(state, view) | {
            "legal": view.legal,
            "goodwill": _goodwill(view, *self.pull),
        }
        lessons = {name: self.machine.tensor(array) for name, array in arrays.items()}
        return lessons | {"inputs": inputs, "log_policy": log_policy}

    def _other_moves(self, view: View, mover: Array, rng: Rng) -> Array:
        moves = pick(view.legal, rng)
        slips = (mover == CARELESS) & (view.contract >= 0) & (rng.random(len(view)) < _SLIPS)
        if len(rows := np.flatnonzero(np.isin(mover, (SCRIPT, CARELESS)) & ~slips)):
            moves[rows] = conventions.preferences(view.take(rows)).argmax(1)
        for index, rival in enumerate(self.rivals):
            if len(rows := np.flatnonzero(mover == FIRST_RIVAL + index)):
                moves[rows] = pick(self._policy(rival, view.take(rows))[1].exp().cpu().numpy(), rng)
        return moves

    def _judge(self, state: State, dealt: State, promise: Array, scripted: Array) -> _Positions:
        seen = self.machine.inputs(values.critic_features(state, scripted))
        banked = values.banked(state, promise)
        to_come = values.SCALE * self.machine.run(self.critic, seen).cpu().numpy()
        worth = banked + _unit(state) * to_come
        if state.finished.any():
            worth = np.where(state.finished, hand_worth(dealt, state.score), worth)
        return _Positions(state, seen, banked, worth)

    def _turns(self, dealt: State, who: Array, rng: Rng) -> Iterator[_Turn]:
        tensor, scripted = self.machine.tensor, np.isin(who, (SCRIPT, CARELESS))
        state, promise, hands = dealt, np.zeros(len(dealt)), np.arange(len(dealt))
        while len(state):
            view, unit = seat_view(state, state.turn), _unit(state)
            forced = view.legal.sum(1) == 1
            mover = np.where(forced, NOBODY, who[hands, state.turn])
            tried = one_hot(self._other_moves(view, mover, rng), len(MOVE_NAMES)).copy()
            chances, decisions = tried.astype(np.float32), {}
            if len(learning := np.flatnonzero(mover == LEARNER)):
                decisions = self._decide(state.take(learning), view.take(learning))
                chances[learning] = decisions["log_policy"].exp().cpu().numpy()
                tried[learning] = view.legal[learning]
            moves = pick(chances, rng)

            rows, tries = tried.nonzero()
            trials = play.step(state.take(rows), tries)
            promise = values.promised(trials) if (state.contract < 0).any() else promise[rows]
            judged = self._judge(trials, dealt.take(hands[rows]), promise, scripted[hands[rows]])
            worths = np.zeros(tried.shape)
            worths[tried] = judged.worth
            usual_worth = (chances * worths).sum(1)
            if decisions:
                gains = ((worths - usual_worth[:, None]) * tried / unit[:, None])[learning]
                decisions |= {"move": tensor(moves[learning]), "gains": tensor(gains).float()}

            made = np.flatnonzero(tries == moves[rows])
            after = _Positions(
                trials.take(made),
                judged.seen[tensor(made)],
                judged.banked[made],
                judged.worth[made],
            )
            yield _Turn(hands, forced, unit, usual_worth, after, learning, decisions)
            going_on = ~after.state.finished
            state, hands = after.state.take(going_on), hands[going_on]
            promise = promise[made[going_on]]

    @torch.no_grad()
    def play(self, dealt: State, who: Array, trace: float, rng: Rng) -> tuple[Lessons, Lessons]:
        """Returns the policy's lessons and the critic's, from λ-returns over all seats' choices.

        `who` is rows by seats: LEARNER, SCRIPT, CARELESS, or FIRST_RIVAL plus a rival's index.
        """
        tensor, later = self.machine.tensor, np.zeros(len(dealt))
        decisions, positions = [], []
        for turn in reversed(list(self._turns(dealt, who, rng))):
            after, going_on = turn.after, ~turn.after.state.finished
            outcome = np.where(going_on, later[turn.hands], after.worth)
            value = ((outcome - after.banked) / _unit(after.state) / values.SCALE)[going_on]
            positions.append({"seen": after.seen[tensor(going_on)], "value": tensor(value).float()})
            surprise = outcome - after.worth
            if turn.decisions:
                own_surprise = tensor((surprise / turn.unit)[turn.learning]).float()
                decisions.append(turn.decisions | {"surprise": own_surprise})
            later[turn.hands] = turn.usual_worth + np.where(turn.forced, 1, trace) * surprise
        return joined(decisions), joined(positions)
