"""Plays a batch of hands and turns it into PPO's samples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import NOBODY, Array, Rng, pick, seats_from
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.holdings import one_hot
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.features import stake
from cardtable.games.jass.partnership.human_prior import human_prior
from cardtable.games.jass.partnership.moves import MOVE_NAMES
from cardtable.games.jass.partnership.network import ENCODERS
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.computer.match_equity import hand_equity
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.training.buffers import Samples, joined
from cardtable.training.machine import Machine, masked, sample_moves
from cardtable.training.schieber import critic as values
from cardtable.training.schieber.company import FIRST_RIVAL, LEARNER, Company

_NEGLIGIBLE, _UNTRIED = 0.003, -4
"""A move with less than this chance is not worth the critic's time. It gets this advantage."""


def holders(masks: Array, view: View) -> Array:
    """Masks by seat as flags: rows by cards by the viewer's three other seats."""
    return unpack(masks[np.arange(len(view))[:, None], seats_from(view.seat, 4)[:, 1:]]).mT


def observe(network: nn.Module, view: View, machine: Machine) -> Samples:
    """The network's `inputs`, and the masks of its two heads: `legal` and `could_hold`."""
    return {
        "inputs": machine.inputs(ENCODERS[str(network.feature_version)](view)),
        "legal": machine.tensor(view.legal),
        "could_hold": machine.tensor(holders(view.possible, view)),
    }


def belief_loss(logits: Tensor, batch: Samples) -> Tensor:
    """The cross-entropy of who `holds` each hidden card, among those who could."""
    log_chances = masked(logits, batch["could_hold"]).log_softmax(-1)
    return -(log_chances * batch["holds"]).sum() / batch["holds"].sum().clamp(min=1)


def _shaping(view: View, for_script: float, for_convention: float) -> Array:
    """Reward shaping: the points that each move is credited with for being conventional."""
    return for_script * human_prior(view) + for_convention * conventions.expectations(view)


def _unit(state: State) -> Array:
    """Team 0's points for one unmultiplied point of the team on turn."""
    return stake(state) * (1 - 2 * (state.turn & 1))


@dataclass(frozen=True)
class _Step:
    """One move in each open hand. Values are in team 0's points."""

    hands: Array
    forced: Array
    unit: Array
    value: Array
    """V(s): the mean of all moves' Q, by their chances."""
    learning: Array
    """The rows in which the learner chose."""
    decisions: Samples
    after: State
    critic_inputs: Tensor
    banked: Array
    q: Array
    """Q(s, a) of the move made: what was banked after it, and what the critic sees to come."""


@dataclass
class SelfPlay:
    """Rollouts in which the critic values the position after every move that the learner may make.

    So the luck of which move was drawn stays out of the returns, as in Expected Sarsa, and untried
    moves get an advantage too.
    """

    policy: nn.Module
    critic: nn.Module
    machine: Machine
    shaping: tuple[float, float]
    """`script_shaping` and `convention_shaping`."""
    rivals: Sequence[nn.Module]

    def _policy(self, network: nn.Module, view: View) -> Samples:
        seen = observe(network, view, self.machine)
        log_policy = self.machine.log_policy(network, seen["inputs"], seen["legal"])
        return seen | {"log_policy": log_policy}

    def _decide(self, state: State, view: View) -> Samples:
        holds = self.machine.tensor(holders(state.hands, view))
        shaping = self.machine.tensor(_shaping(view, *self.shaping)).float()
        return self._policy(self.policy, view) | {"holds": holds, "shaping": shaping}

    def _other_moves(self, view: View, hands: Array, company: Company, rng: Rng) -> Array:
        moves, mover = view.legal.argmax(1), company.who[hands, view.seat]
        if len(rows := np.flatnonzero(company.scripted[hands, view.seat])):
            moves[rows] = company.moves(view.take(rows), hands[rows])
        for index, rival in enumerate(self.rivals):
            if len(rows := np.flatnonzero(mover == FIRST_RIVAL + index)):
                moves[rows] = sample_moves(self._policy(rival, view.take(rows))["log_policy"], rng)
        return moves

    def _evaluate(self, state: State, dealt: State, banked: Array, inputs: Tensor) -> Array:
        to_come = values.SCALE * self.machine.run(self.critic, inputs).cpu().numpy()
        estimate = banked + _unit(state) * to_come
        if state.finished.any():
            return np.where(state.finished, hand_equity(dealt, state.score), estimate)
        return estimate

    def _steps(self, dealt: State, who: Array, rng: Rng) -> Iterator[_Step]:
        tensor, company = self.machine.tensor, Company(who, rng)
        state, promise, hands = dealt, values.promised(dealt), np.arange(len(dealt))
        while len(state):
            view, unit = seat_view(state, state.turn), _unit(state)
            forced = view.legal.sum(1) == 1
            mover = np.where(forced, NOBODY, who[hands, state.turn])
            others = self._other_moves(view, hands, company, rng)
            tried = one_hot(others, len(MOVE_NAMES)).copy()
            chances, decisions = tried.astype(np.float32), {}
            if len(learning := np.flatnonzero(mover == LEARNER)):
                decisions = self._decide(state.take(learning), view.take(learning))
                chances[learning] = decisions["log_policy"].exp().cpu().numpy()
                chances *= (tried := chances > _NEGLIGIBLE)
                chances /= chances.sum(1, keepdims=True)
            moves = pick(chances, rng)

            rows, tries = tried.nonzero()
            trials = play.step(state.take(rows), tries)
            promise = values.promised(trials) if (state.contract < 0).any() else promise[rows]
            scripted = company.scripted[hands[rows]]
            inputs = self.machine.inputs(values.critic_features(trials, scripted))
            banked, q = values.banked(trials, promise), np.zeros(tried.shape)
            q[tried] = self._evaluate(trials, dealt.take(hands[rows]), banked, inputs)
            value = (chances * q).sum(1)
            if decisions:
                gains = np.where(tried, (q - value[:, None]) / unit[:, None], _UNTRIED * view.legal)
                advantages = tensor(gains[learning])
                decisions |= {"move": tensor(moves[learning]), "advantages": advantages.float()}

            made = np.flatnonzero(tries == moves[rows])
            after = trials.take(made)
            reached = after, inputs[tensor(made)], banked[made], q[rows[made], moves]
            yield _Step(hands, forced, unit, value, learning, decisions, *reached)
            going_on = ~after.finished
            state, hands, promise = after.take(going_on), hands[going_on], promise[made[going_on]]

    @torch.no_grad()
    def play(self, dealt: State, who: Array, gae_lambda: float, rng: Rng) -> tuple[Samples, ...]:
        """Returns the policy's samples and the critic's, from λ-returns over all seats' choices.

        `who` is rows by seats: LEARNER, SCRIPT, CARELESS, or FIRST_RIVAL plus a rival's index.
        The GAE of a decision comes in two parts: `advantages` is Q - V for every move, and
        `residual` is the λ-return less Q for the move that was made.
        """
        tensor, returns = self.machine.tensor, np.zeros(len(dealt))
        decisions, positions = [], []
        for step in reversed(list(self._steps(dealt, who, rng))):
            going_on = ~step.after.finished
            outcome = np.where(going_on, returns[step.hands], step.q)
            target = tensor(((outcome - step.banked) / _unit(step.after) / values.SCALE)[going_on])
            inputs = step.critic_inputs[tensor(going_on)]
            positions.append({"inputs": inputs, "return": target.float()})
            residual = outcome - step.q
            if step.decisions:
                own_residual = tensor((residual / step.unit)[step.learning]).float()
                decisions.append(step.decisions | {"residual": own_residual})
            returns[step.hands] = step.value + np.where(step.forced, 1, gae_lambda) * residual
        return joined(decisions), joined(positions)
