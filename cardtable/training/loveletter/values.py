"""Love Letter's value network learns by TD(λ) how a round ends, from the cards that are held.

The stage `lookahead` trains it beside NFSP. The stage `values` then fits it to the final policy,
since search plays that policy.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng, seats_from
from cardtable.games.loveletter.computer.leaf_values import (
    EQUITY,
    WINS,
    leaf_values,
    value_features,
)
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.state import State
from cardtable.training.buffers import ReplayBuffer, Samples
from cardtable.training.learner import Learner
from cardtable.training.loveletter.self_play import self_play
from cardtable.training.nfsp import Environment, draw_environment
from cardtable.training.stage import Count, Measurements, Share, Stage, Work

_POSITIONS = 60_000


class TemporalDifference:
    """Keeps played positions with their λ-returns, and trains the value network on them."""

    def __init__(self, learner: Learner, td_lambda: float, minibatch: int) -> None:
        self.learner, self.device = learner, learner.device
        self.td_lambda, self.minibatch = td_lambda, minibatch
        self.positions: dict[int, ReplayBuffer] = defaultdict(lambda: ReplayBuffer(_POSITIONS))
        """The samples are kept apart for each number of players."""
        self._new_positions = 0

    def evaluate(self, game: LoveLetter, state: State) -> tuple[Array, Tensor]:
        """Return values as [row, seat, WINS or EQUITY], and the unfinished rows' features."""
        inputs = self.device.inputs(value_features(game, state.take(~state.finished)))
        return leaf_values(game, state, self.device.infer(self.learner.network, inputs)), inputs

    def store(self, game: LoveLetter, steps: Sequence[tuple[Array, State]], rng: Rng) -> Array:
        """Store a batch's positions, and return its results as [round, seat, WINS or EQUITY].

        A step has the rounds in which a move was made, and their states after it.
        """
        returns, results = np.zeros((2, len(steps[0][0]), game.players, 2), np.float32)
        self._new_positions = 0
        for rounds, state in reversed(steps):
            (expected, inputs), going_on = self.evaluate(game, state), ~state.finished
            at = rounds[going_on, None], seats_from(state.turn[going_on], game.players)
            samples = {"inputs": inputs, "return": self.device.tensor(returns[at])}
            self.positions[game.players].add(samples, rng)
            self._new_positions += len(inputs)
            weight = self.td_lambda * going_on[:, None, None]
            returns[rounds] = expected + weight * (returns[rounds] - expected)
            results[rounds[~going_on]] = expected[~going_on]
        return results

    def learn(self, lr: float, rng: Rng) -> Measurements:
        """Learn from about as many samples as the last batch has added."""
        seen = sum(each.seen for each in self.positions.values())
        for _ in range(1 + self._new_positions // self.minibatch):
            batches = [
                each.sample(1 + self.minibatch * each.seen // seen, rng)
                for each in self.positions.values()
            ]
            loss = torch.cat([self._errors(batch) for batch in batches]).mean()
            self.learner.learn(loss, lr)
            yield "value loss", loss.item()

    def _errors(self, batch: Samples) -> Tensor:
        """Return the squared errors, summed over the seats, as [row]."""
        answers = self.device.forward(self.learner.network, batch["inputs"])
        wanted = batch["return"]
        wins = (answers[..., WINS].sigmoid() - wanted[..., WINS]) * batch["inputs"][..., 0]
        return (wins.square() + (answers[..., EQUITY] - wanted[..., EQUITY]).square()).sum(1)


@dataclass(frozen=True)
class Settings:
    """`batch` counts rounds, and `minibatch` positions."""

    rounds: Work
    batch: Count = 1536
    minibatch: Count = 1024
    lr: Share = 4e-4
    final_lr_share: Share = 0.03
    """The learning rate falls linearly to this share of itself."""
    td_lambda: Share = 0.5
    epsilon: Share = 0.02
    """This share of the moves is random, since search also tries moves that the policy avoids."""
    scripted: Share = 0.12
    """This share of the seats counts cards by a script instead."""


class PolicyEvaluation(Stage):
    """This stage fits the value network to the rounds that a frozen policy plays."""

    def __init__(
        self, values: Learner, policy: nn.Module, envs: Sequence[Environment], settings: Settings
    ) -> None:
        super().__init__(settings, values.device)
        self.values = TemporalDifference(values, settings.td_lambda, settings.minibatch)
        self.policy, self.envs, self.settings = policy, envs, settings

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s, env = self.settings, draw_environment(self.envs, rng)
        played = self_play(self.policy, self.device, env, s.batch, rng, s.scripted, s.epsilon)
        self.values.store(cast(LoveLetter, env.game), [(e.rounds, e.after) for e in played], rng)
        yield from self.values.learn(s.lr * self.linear_decay(done, s.final_lr_share), rng)
