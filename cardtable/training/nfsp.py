"""Neural fictitious self-play (Heinrich and Silver, 2016) for any Game.

In each hand a seat either plays the best response, which a Q network learns, or the average
policy, which learns to imitate a reservoir of all the best responses so far. Only the average
policy approaches an equilibrium, and it is what ships.
"""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng, pick
from cardtable.engine.game import Encoder, Game
from cardtable.players.base import Player
from cardtable.training.bounds import Count, Positive, Share, Work
from cardtable.training.learner import Learner
from cardtable.training.machine import masked
from cardtable.training.memory import Memory, Replay, Reservoir


@dataclass(frozen=True)
class Settings:
    rounds: Work
    warm_up: Work = 0
    """The first rounds rebuild the Q network and the reservoir around a frozen policy."""
    batch: Count = 1024
    minibatch: Count = 1024
    q_reuse: Positive = 1.0
    policy_reuse: Positive = 0.6
    """Examples learnt for each decision played."""
    q_rate: Share = 2e-3
    policy_rate: Share = 3e-3
    final_rate: Share = 0.03
    """As a share of the first."""
    best_response: Share = 0.25
    explore: Share = 0.1
    final_explore: Share = 0.03
    explore_rounds: Work = 500_000
    trace: Share = 0.8
    replay: Count = 150_000
    reservoir: Count = 1_500_000
    recency: Share = 0.25
    """The least chance that a new example enters the full reservoir."""
    target_period: Count = 4
    """Batches between copies to the target network."""


@dataclass(frozen=True)
class Table:
    """A game to train at."""

    game: Game[Any, Any]
    encode: Encoder
    deal: Callable[[int, Rng], Any]
    reward: Callable[[Any], Array]
    """Rows by seats, of a finished state."""
    share: float = 1.0
    opponent: Player | None = None
    """If given, the Q network learns a best response to this player instead."""


def q_values(leads: Tensor, value: Tensor, legal: Tensor) -> Tensor:
    """A duelling head: the position's value, plus each move's lead over the legal ones' mean."""
    mean = (leads * legal).sum(1, keepdim=True) / legal.sum(1, keepdim=True)
    return masked(value + leads - mean, legal)


class Nfsp:
    unit = "rounds"

    def __init__(
        self, policy: Learner, q: Learner, tables: Sequence[Table], settings: Settings
    ) -> None:
        self.policy, self.q, self.tables, self.settings = policy, q, tables, settings
        self.machine = q.machine
        self.total = settings.rounds
        self.target = copy.deepcopy(q.network).eval()
        self.replay = Replay(settings.replay)
        self.reservoir = Reservoir(settings.reservoir, settings.recency)
        self.averaging = all(table.opponent is None for table in tables)
        self.rebuilding = bool(settings.warm_up)

    def advance(self, done: int, rng: Rng) -> tuple[int, dict[str, float]]:
        s = self.settings
        if done // s.batch % s.target_period == 0:
            self.target.load_state_dict(self.q.network.state_dict())
        if done >= s.warm_up and self.reservoir.seen >= min(s.reservoir, s.warm_up + done):
            self.rebuilding = False
        shares = np.array([table.share for table in self.tables])
        table = self.tables[rng.choice(len(shares), p=shares / shares.sum())]
        explore = np.interp(done, [0, s.explore_rounds], [s.explore, s.final_explore])
        decisions, reward = self._play(table, float(explore), rng)

        fade = 1 - done / self.total * (1 - s.final_rate)
        figures = {"best response's reward": reward}
        steps = decisions / s.minibatch
        if self.replay.seen:
            figures["Q loss"] = self._learn(
                self.q, self.replay, steps * s.q_reuse, s.q_rate * fade, rng
            )
        if self.reservoir.seen and not self.rebuilding:
            figures["policy loss"] = self._learn(
                self.policy, self.reservoir, steps * s.policy_reuse, s.policy_rate * fade, rng
            )
        return s.batch, figures

    @torch.no_grad()
    def _play(self, table: Table, explore: float, rng: Rng) -> tuple[int, float]:
        """Plays a batch into both memories. Returns its decisions and the responders' reward."""
        game, s, machine = table.game, self.settings, self.machine
        self.policy.network.eval()
        responds = rng.random((s.batch, game.players)) < s.best_response
        if table.opponent:
            responds = np.arange(s.batch)[:, None] % game.players == np.arange(game.players)
        state, playing = table.deal(s.batch, rng), np.arange(s.batch)
        later = np.zeros(responds.shape)
        steps = []
        while len(playing):
            view = game.view(state, state.turn)
            moves = view.legal.argmax(1)
            learning = view.legal.sum(1) > 1
            if table.opponent:
                fixed = learning & ~responds[playing, state.turn]
                learning &= ~fixed
                if fixed.any():
                    moves[fixed] = table.opponent.choose(view.take(fixed), rng)
            if learning.any():
                view, at = view.take(learning), (playing[learning], state.turn[learning])
                inputs, legal = machine.inputs(table.encode(view)), machine.tensor(view.legal)
                leads, value = machine.run(self.target, inputs)
                best_value, best = q_values(leads, value, legal).max(1)
                chosen = self._choose(inputs, legal, best, responds[at], explore, rng)
                moves[learning] = chosen
                greedy = chosen == best.cpu().numpy()
                steps.append((at, inputs, legal, chosen, greedy, best_value.cpu().numpy()))
            state = game.step(state, moves)
            if (over := state.finished).any():
                later[playing[over]] = table.reward(state.take(over))
                playing, state = playing[~over], state.take(~over)

        reward = float(later[responds].mean()) if responds.any() else 0.0
        # λ-returns over each seat's own decisions, cut where it left the best response.
        for at, inputs, legal, chosen, greedy, estimate in reversed(steps):
            returns = machine.tensor(later[at].astype(np.float32))
            self.replay.add((inputs, legal, machine.tensor(chosen), returns), rng)
            later[at] = estimate + s.trace * greedy * (later[at] - estimate)
        return sum(len(step[3]) for step in steps), reward

    def _choose(
        self, inputs: Tensor, legal: Tensor, best: Tensor, responds: Array, explore: float, rng: Rng
    ) -> Array:
        at_random = pick(legal.cpu().numpy(), rng)
        moves = np.where(rng.random(len(best)) < explore, at_random, best.cpu().numpy())
        if not self.averaging:
            return moves
        responding = self.machine.tensor(responds)
        usual = inputs[~responding], legal[~responding]
        if not responds.all():
            logits, _ = self.machine.run(self.policy.network, usual[0])
            moves[~responds] = pick(masked(logits, usual[1]).softmax(1).cpu().numpy(), rng)
        if self.rebuilding:
            self.reservoir.add((*usual, self.machine.tensor(moves[~responds])), rng)
        else:
            self.reservoir.add((inputs[responding], legal[responding], best[responding]), rng)
        return moves

    def _learn(
        self, learner: Learner, memory: Memory, steps: float, rate: float, rng: Rng
    ) -> float:
        learner.network.train()
        losses = []
        for _ in range(max(int(steps + rng.random()), 1)):
            inputs, legal, moves, *returns = memory.sample(self.settings.minibatch, rng)
            outputs, value = self.machine.run(learner.network, inputs)
            if returns:
                values = q_values(outputs, value, legal).gather(1, moves[:, None])
                loss = nn.functional.mse_loss(values[:, 0], returns[0])
            else:
                loss = nn.functional.cross_entropy(masked(outputs, legal), moves)
            learner.learn(loss, rate)
            losses.append(loss.item())
        return float(np.mean(losses))

    def state_dict(self) -> dict[str, Any]:
        """The memories are gigabytes, so a resumed run refills them instead."""
        return {"target": self.target.state_dict()}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.target.load_state_dict(saved["target"])
        self.rebuilding = True
