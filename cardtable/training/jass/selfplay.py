"""Plays a batch of hands and turns it into PPO's lessons."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng, pick, seats_from
from cardtable.games.jass import conventions, play
from cardtable.games.jass.cards import FIRST_CALL, unpack
from cardtable.games.jass.features import stake
from cardtable.games.jass.game import ENCODERS
from cardtable.games.jass.race import hand_worth
from cardtable.games.jass.state import State
from cardtable.games.jass.view import View, seat_view
from cardtable.training.jass import critic as values
from cardtable.training.machine import Machine, masked

LEARNER, SCRIPT, FIRST_RIVAL = 0, 1, 2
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


class SelfPlay:
    def __init__(
        self, policy: nn.Module, critic: nn.Module, machine: Machine, pull: tuple[float, float]
    ) -> None:
        self.policy, self.critic, self.machine, self.pull = policy, critic, machine, pull

    def _policy(self, network: nn.Module, view: View) -> tuple[Tensor, Tensor]:
        inputs = self.machine.inputs(encode(network, view))
        logits, _ = self.machine.run(network, inputs)
        return inputs, masked(logits, self.machine.tensor(view.legal)).log_softmax(1)

    def _decide(self, state: State, view: View, scripted: Array, rng: Rng) -> Lessons:
        inputs, log_policy = self._policy(self.policy, view)
        seen = self.machine.inputs(values.critic_features(state, scripted))
        value = self.machine.run(self.critic, seen)
        arrays = belief_targets(state, view) | {
            "move": pick(log_policy.exp().cpu().numpy(), rng),
            "legal": view.legal,
            "goodwill": _goodwill(view, *self.pull),
        }
        lessons = {name: self.machine.tensor(array) for name, array in arrays.items()}
        return lessons | {"inputs": inputs, "seen": seen, "value": value, "log_policy": log_policy}

    @torch.no_grad()
    def play(
        self, dealt: State, who: Array, rivals: Sequence[nn.Module], trace: float, rng: Rng
    ) -> Lessons:
        """`who` is rows by seats: LEARNER, SCRIPT, or FIRST_RIVAL plus an index into `rivals`."""
        state, promise = dealt, np.zeros(len(dealt))
        steps = []
        while not state.finished.all():
            view = seat_view(state, state.turn)
            moves = view.legal.argmax(1)
            mover = np.where(view.legal.sum(1) > 1, who[np.arange(len(who)), state.turn], -1)
            if len(rows := np.flatnonzero(mover == SCRIPT)):
                moves[rows] = conventions.preferences(view.take(rows)).argmax(1)
            for index, rival in enumerate(rivals):
                if len(rows := np.flatnonzero(mover == FIRST_RIVAL + index)):
                    moves[rows] = pick(
                        self._policy(rival, view.take(rows))[1].exp().cpu().numpy(), rng
                    )
            if len(rows := np.flatnonzero(mover == LEARNER)):
                here = state.take(rows)
                lessons = self._decide(here, view.take(rows), who[rows] == SCRIPT, rng)
                moves[rows] = lessons["move"].cpu().numpy()
                unit = stake(here) * (1 - 2 * (here.turn & 1))
                steps.append((rows, unit, values.banked(here, promise[rows]), lessons))
            calling = (state.contract < 0).any()
            state = play.step(state, moves)
            if calling:
                promise = values.promised(state)

        # λ-returns over every seat's decisions, in team 0's points.
        later = hand_worth(dealt, state.score).astype(np.float64)
        for rows, unit, banked, lessons in reversed(steps):
            estimate = banked + unit * values.SCALE * lessons["value"].cpu().numpy()
            surprise = later[rows] - estimate
            lessons["advantage"] = self.machine.tensor((surprise / unit).astype(np.float32))
            later[rows] = estimate + trace * surprise
        return {name: torch.cat([step[-1][name] for step in steps]) for name in steps[0][-1]}
