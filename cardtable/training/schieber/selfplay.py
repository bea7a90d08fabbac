"""Plays a batch of Schieber hands, and turns it into PPO's samples.

The advantages are generalised advantage estimates (GAE; Schulman et al., 2016), from a critic that
sees all hands. The learner is the policy in training; other seats may be scripts or older
snapshots. The module also has the inputs and the belief loss that JassFormer's other stages share.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import NOBODY, Array, Rng, pick, seats_from
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.holdings import one_hot
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.human_prior import human_prior
from cardtable.games.jass.partnership.moves import MOVE_NAMES
from cardtable.games.jass.partnership.network import ENCODERS
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.computer.match_equity import hand_equity
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.training.buffers import Samples, joined
from cardtable.training.device import Device
from cardtable.training.logits import masked, sample_moves
from cardtable.training.schieber import critic
from cardtable.training.schieber.scripted_seats import FIRST_RIVAL, LEARNER, ScriptedSeats

_NEGLIGIBLE, _UNTRIED = 0.003, -4
"""The critic doesn't value a move below the first chance. It gets the second as its advantage."""


def holders(masks: Array, view: View) -> Array:
    """Turn card masks as [row, seat] into flags as [row, card, the viewer's other seats]."""
    return unpack(masks[np.arange(len(view))[:, None], seats_from(view.seat, 4)[:, 1:]]).mT


def observe(network: nn.Module, view: View, device: Device) -> Samples:
    """Return the network's `inputs`, and the masks of its two heads: `legal` and `could_hold`."""
    return {
        "inputs": device.inputs(ENCODERS[str(network.feature_version)](view)),
        "legal": device.tensor(view.legal),
        "could_hold": device.tensor(holders(view.possible, view)),
    }


def belief_loss(logits: Tensor, batch: Samples) -> Tensor:
    """Return the cross-entropy of who `holds` each hidden card, among those who could."""
    log_chances = masked(logits, batch["could_hold"]).log_softmax(-1)
    return -(log_chances * batch["holds"]).sum() / batch["holds"].sum().clamp(min=1)


@dataclass(frozen=True)
class _Step:
    """A step is one move in each unfinished hand. Values are in team 0's points."""

    hands: Array
    forced: Array
    unit: Array
    value: Array
    """V(s) is the mean of all moves' Q, weighed by their chances."""
    learning: Array
    """The learner chose in these rows."""
    decisions: Samples
    after: State
    critic_inputs: Tensor
    secured: Array
    q: Array
    """Q(s, a) of the move made is the lead secured after it, plus what the critic sees to come."""


@dataclass
class SelfPlay:
    """In this self-play the critic values the position after every likely move of the learner.

    So the luck of which move was drawn stays out of the returns, as in Expected Sarsa, and untried
    moves get an advantage too.
    """

    policy: nn.Module
    critic: nn.Module
    device: Device
    shaping: tuple[float, float]
    """Reward shaping pays these points for a unit of the human prior, and for a convention kept."""
    rivals: Sequence[nn.Module]

    def _policy(self, network: nn.Module, view: View) -> Samples:
        seen = observe(network, view, self.device)
        log_policy = self.device.log_policy(network, seen["inputs"], seen["legal"])
        return seen | {"log_policy": log_policy}

    def _decide(self, state: State, view: View) -> Samples:
        """Return the learner's policy, with the belief targets and each move's shaping reward."""
        for_prior, for_conventions = self.shaping
        shaping = for_prior * human_prior(view) + for_conventions * conventions.expectations(view)
        arrays = {"holds": holders(state.hands, view), "shaping": shaping.astype(np.float32)}
        return self._policy(self.policy, view) | self.device.tensors(**arrays)

    def _other_moves(self, view: View, hands: Array, seats: ScriptedSeats, rng: Rng) -> Array:
        """Return the moves of scripts and rivals, and elsewhere the first legal move."""
        moves, mover = view.legal.argmax(1), seats.roles[hands, view.seat]
        if len(rows := np.flatnonzero(seats.scripted[hands, view.seat])):
            moves[rows] = seats.moves(view.take(rows), hands[rows])
        for index, rival in enumerate(self.rivals):
            if len(rows := np.flatnonzero(mover == FIRST_RIVAL + index)):
                moves[rows] = sample_moves(self._policy(rival, view.take(rows))["log_policy"], rng)
        return moves

    def _evaluate(self, state: State, dealt: State, secured: Array, inputs: Tensor) -> Array:
        """Return team 0's final lead: the critic's estimate, or a finished hand's equity."""
        to_come = critic.SCALE * self.device.forward(self.critic, inputs).cpu().numpy()
        estimate = secured + critic.point_unit(state) * to_come
        if state.finished.any():
            return np.where(state.finished, hand_equity(dealt, state.score), estimate)
        return estimate

    def _steps(self, dealt: State, roles: Array, rng: Rng) -> Iterator[_Step]:
        tensor, seats = self.device.tensor, ScriptedSeats(roles, rng)
        state, bonus, hands = dealt, critic.bonus_lead(dealt), np.arange(len(dealt))
        while len(state):
            view, unit = seat_view(state, state.turn), critic.point_unit(state)
            forced = view.legal.sum(1) == 1
            mover = np.where(forced, NOBODY, roles[hands, state.turn])
            others = self._other_moves(view, hands, seats, rng)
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
            bonus = critic.bonus_lead(trials) if (state.contract < 0).any() else bonus[rows]
            scripted = seats.scripted[hands[rows]]
            inputs = self.device.inputs(critic.critic_features(trials, scripted))
            secured, q = critic.secured_lead(trials, bonus), np.zeros(tried.shape)
            q[tried] = self._evaluate(trials, dealt.take(hands[rows]), secured, inputs)
            value = (chances * q).sum(1)
            if decisions:
                gains = np.where(tried, (q - value[:, None]) / unit[:, None], _UNTRIED * view.legal)
                advantages = tensor(gains[learning])
                decisions |= {"move": tensor(moves[learning]), "advantages": advantages.float()}

            made = np.flatnonzero(tries == moves[rows])
            after = trials.take(made)
            reached = after, inputs[tensor(made)], secured[made], q[rows[made], moves]
            yield _Step(hands, forced, unit, value, learning, decisions, *reached)
            going_on = ~after.finished
            state, hands, bonus = after.take(going_on), hands[going_on], bonus[made[going_on]]

    @torch.no_grad()
    def play(self, dealt: State, roles: Array, gae_lambda: float, rng: Rng) -> tuple[Samples, ...]:
        """Return the policy's samples and the critic's, from λ-returns over all seats' choices.

        `roles` is [hand, seat]: LEARNER, SCRIPT, CARELESS, or FIRST_RIVAL plus a rival's index. The
        GAE of a decision comes in two parts: `advantages` is Q - V for every move, and `residual`
        is the λ-return less Q for the move that was made.
        """
        tensor, returns = self.device.tensor, np.zeros(len(dealt))
        decisions, positions = [], []
        for step in reversed(list(self._steps(dealt, roles, rng))):
            going_on = ~step.after.finished
            outcome = np.where(going_on, returns[step.hands], step.q)
            to_come = (outcome - step.secured) / critic.point_unit(step.after) / critic.SCALE
            inputs = step.critic_inputs[tensor(going_on)]
            positions.append({"inputs": inputs, "return": tensor(to_come[going_on]).float()})
            residual = outcome - step.q
            if step.decisions:
                own_residual = tensor((residual / step.unit)[step.learning]).float()
                decisions.append(step.decisions | {"residual": own_residual})
            returns[step.hands] = step.value + np.where(step.forced, 1, gae_lambda) * residual
        return joined(decisions), joined(positions)
