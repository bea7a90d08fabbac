"""Neural fictitious self-play (NFSP; Heinrich and Silver, 2016), a training stage for any game.

In each round a seat either plays the best response, which a Q network learns, or the average
policy, which learns to imitate a reservoir of all the best responses so far. Only the average
policy approaches an equilibrium, so that is the one that is exported.
"""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng, pick
from cardtable.engine.game import Encoder, Game
from cardtable.players.base import Player
from cardtable.training.buffers import ReplayBuffer, ReservoirBuffer, Samples
from cardtable.training.learner import Learner
from cardtable.training.logits import masked, sample_moves
from cardtable.training.stage import Count, Measurements, Positive, Share, Stage, Work


@dataclass(frozen=True)
class Settings:
    """`batch` counts rounds; `minibatch` and the two buffers count decisions."""

    rounds: Work
    warm_up: Work = 0
    """The first rounds rebuild the Q network and the reservoir around a frozen policy."""
    batch: Count = 1024
    minibatch: Count = 1024
    q_replay_ratio: Positive = 1.0
    policy_replay_ratio: Positive = 0.6
    """Each network learns from so many samples for each decision played."""
    q_lr: Share = 2e-3
    policy_lr: Share = 3e-3
    final_lr_share: Share = 0.03
    """The learning rates fall linearly to this share of themselves."""
    anticipatory: Share = 0.25
    """This is η, the chance that a seat plays the best response for a round."""
    epsilon: Share = 0.1
    final_epsilon: Share = 0.03
    epsilon_rounds: Work = 500_000
    """The best response is ε-greedy, and ε falls linearly over so many rounds."""
    td_lambda: Share = 0.8
    """This is the λ of Watkins's Q(λ). 0 gives DQN's one-step target."""
    replay: Count = 150_000
    reservoir: Count = 1_500_000
    recency: Share = 0.25
    """A new sample enters the full reservoir with at least this chance."""
    target_period: Count = 4
    """The Q network is copied to the target network after so many batches."""


@dataclass(frozen=True)
class Environment:
    """An environment is a game with its features, deals and rewards.

    Each batch is played in one environment, drawn in proportion to `share`.
    """

    game: Game[Any, Any]
    encode: Encoder
    deal: Callable[[int, Rng], Any]
    reward: Callable[[Any], Array]
    """This returns a finished state's rewards as [row, seat]."""
    share: float = 1.0
    opponent: Player | None = None
    """If given, the Q network learns a best response to this player instead."""
    undominated: Callable[[Any], Array] | None = None
    """If given, only these of a view's legal moves are played and learnt."""


def draw_environment(envs: Sequence[Environment], rng: Rng) -> Environment:
    """Draw the environment of a batch."""
    shares = np.array([env.share for env in envs])
    return envs[int(rng.choice(len(shares), p=shares / shares.sum()))]


def q_values(outputs: Sequence[Tensor], legal: Tensor) -> Tensor:
    """Return Q as [row, move] from a duelling head: V + A, less A's mean over the legal moves."""
    advantages, value = outputs
    mean = (advantages * legal).sum(1, keepdim=True) / legal.sum(1, keepdim=True)
    return masked(value + advantages - mean, legal)


def _gradient_steps(steps: float, rng: Rng) -> range:
    """Return at least one step, rounding at random so that fractions of a step count too."""
    return range(max(int(steps + rng.random()), 1))


class Nfsp(Stage):
    """`policy` learns the average policy, and `q` the best response to it."""

    def __init__(
        self, policy: Learner, q: Learner, envs: Sequence[Environment], settings: Settings
    ) -> None:
        super().__init__(settings, q.device)
        self.policy, self.q, self.envs, self.settings = policy, q, envs, settings
        self.target = copy.deepcopy(q.network).eval()
        self.replay = ReplayBuffer(settings.replay)
        self.reservoir = ReservoirBuffer(settings.reservoir, settings.recency)
        self.averaging = all(env.opponent is None for env in envs)
        self.rebuilding = bool(settings.warm_up)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        if done // s.batch % s.target_period == 0:
            self.target.load_state_dict(self.q.network.state_dict())
        if done >= s.warm_up and self.reservoir.seen >= min(s.reservoir, s.warm_up + done):
            self.rebuilding = False
        env = draw_environment(self.envs, rng)
        epsilon = np.interp(done, [0, s.epsilon_rounds], [s.epsilon, s.final_epsilon])
        decisions, reward = self._play(env, float(epsilon), rng)
        yield "best response's reward", reward

        lr_share = self.linear_decay(done, s.final_lr_share)
        steps = decisions / s.minibatch
        if self.replay.seen:
            for _ in _gradient_steps(steps * s.q_replay_ratio, rng):
                loss = self._q_loss(self.replay.sample(s.minibatch, rng))
                self.q.learn(loss, s.q_lr * lr_share)
                yield "Q loss", loss.item()
        if self.reservoir.seen and not self.rebuilding:
            for _ in _gradient_steps(steps * s.policy_replay_ratio, rng):
                loss = self._policy_loss(self.reservoir.sample(s.minibatch, rng))
                self.policy.learn(loss, s.policy_lr * lr_share)
                yield "policy loss", loss.item()

    @torch.no_grad()
    def _play(self, env: Environment, epsilon: float, rng: Rng) -> tuple[int, float]:
        """Play a batch into both buffers. Return the decision count and the responders' reward."""
        game, s, device = env.game, self.settings, self.device
        self.policy.network.eval()
        responds = rng.random((s.batch, game.players)) < s.anticipatory
        if env.opponent:
            responds = np.arange(s.batch)[:, None] % game.players == np.arange(game.players)
        state, playing = env.deal(s.batch, rng), np.arange(s.batch)
        returns = np.zeros(responds.shape)
        steps = []
        while len(playing):
            view = game.view(state, state.turn)
            if env.undominated:
                view = replace(view, legal=env.undominated(view))
            moves = view.legal.argmax(1)
            learning = view.legal.sum(1) > 1
            if env.opponent:
                fixed = learning & ~responds[playing, state.turn]
                learning &= ~fixed
                if fixed.any():
                    moves[fixed] = env.opponent.choose(view.take(fixed), rng)
            if learning.any():
                view, at = view.take(learning), (playing[learning], state.turn[learning])
                inputs, legal = device.inputs(env.encode(view)), device.tensor(view.legal)
                max_q, best = q_values(device.forward(self.target, inputs), legal).max(1)
                move = self._choose(inputs, legal, best, responds[at], epsilon, rng)
                moves[learning] = move
                taken = {"inputs": inputs, "legal": legal, "move": device.tensor(move)}
                steps.append((at, taken, move == best.cpu().numpy(), max_q.cpu().numpy()))
            state = game.step(state, moves)
            if (over := state.finished).any():
                returns[playing[over]] = env.reward(state.take(over))
                playing, state = playing[~over], state.take(~over)

        reward = float(returns[responds].mean()) if responds.any() else 0.0
        # The λ-returns run over each seat's own decisions, and stop at a move that isn't greedy.
        for at, taken, greedy, max_q in reversed(steps):
            self.replay.add(taken | {"return": device.tensor(returns[at]).float()}, rng)
            returns[at] = max_q + s.td_lambda * greedy * (returns[at] - max_q)
        return sum(len(greedy) for _, _, greedy, _ in steps), reward

    def _choose(
        self, inputs: Tensor, legal: Tensor, best: Tensor, responds: Array, epsilon: float, rng: Rng
    ) -> Array:
        """Return ε-greedy moves where `responds`, else the policy's, and fill the reservoir."""
        at_random = pick(legal.cpu().numpy(), rng)
        moves = np.where(rng.random(len(best)) < epsilon, at_random, best.cpu().numpy())
        if not self.averaging:
            return moves
        average = self.device.tensor(~responds)
        if not responds.all():
            log_pi = self.device.log_policy(self.policy.network, inputs[average], legal[average])
            moves[~responds] = sample_moves(log_pi, rng)
        # A reservoir that is being rebuilt takes the frozen policy's own moves.
        rows, move = (average, self.device.tensor(moves)) if self.rebuilding else (~average, best)
        self.reservoir.add({"inputs": inputs[rows], "legal": legal[rows], "move": move[rows]}, rng)
        return moves

    def _q_loss(self, batch: Samples) -> Tensor:
        q = q_values(self.device.forward(self.q.network.train(), batch["inputs"]), batch["legal"])
        return nn.functional.mse_loss(q.gather(1, batch["move"][:, None])[:, 0], batch["return"])

    def _policy_loss(self, batch: Samples) -> Tensor:
        logits, _ = self.device.forward(self.policy.network.train(), batch["inputs"])
        return nn.functional.cross_entropy(masked(logits, batch["legal"]), batch["move"])

    def state_dict(self) -> dict[str, Any]:
        return {"target": self.target.state_dict()}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.target.load_state_dict(saved["target"])
        self.rebuilding = True
