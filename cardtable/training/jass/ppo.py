"""PPO for JassFormer: self-play, and a league round against its own snapshots."""

import copy
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng
from cardtable.training.jass import critic as values
from cardtable.training.jass.selfplay import (
    FIRST_RIVAL,
    LEARNER,
    SCRIPT,
    Lessons,
    SelfPlay,
    belief_loss,
)
from cardtable.training.jass.tables import varied_hands
from cardtable.training.learner import Learner
from cardtable.training.machine import masked

_POINTS = 16.0
"""About one standard deviation of an advantage."""
_SNAPSHOTS = 8


@dataclass(frozen=True)
class Settings:
    hands: int
    warm_up: int = 0
    """The first hands train the critic alone."""
    batch: int = 1024
    epochs: int = 1
    minibatches: int = 14
    rate: float = 4e-3
    critic_rate: float = 4e-3
    final_rate: float = 0.0
    """As a share of the first."""
    entropy: float = 0.06
    final_entropy: float = 0.01
    trace: float = 0.6
    clip: float = 0.2
    max_divergence: float = 1.0
    belief: float = 0.3
    scripted: float = 0.06
    """The share of hands in which one seat plays by the script."""
    usual: float = 0.4
    expected: float = 3.0
    """The points credited for the script's move, and for one that a partner counts on."""
    league: float = 0.0
    """The share of hands against the starting network or a snapshot."""


class Ppo:
    unit = "hands"

    def __init__(self, policy: Learner, critic: Learner, settings: Settings) -> None:
        self.policy, self.critic, self.settings = policy, critic, settings
        self.machine = policy.machine
        self.total = settings.hands
        self.table = SelfPlay(
            policy.network, critic.network, self.machine, (settings.usual, settings.expected)
        )
        self.founder: dict[str, Tensor] = {}
        self.snapshots: deque[dict[str, Tensor]] = deque(maxlen=_SNAPSHOTS)
        self.rivals = [copy.deepcopy(policy.network) for _ in range(2 if settings.league else 0)]

    def advance(self, done: int, rng: Rng) -> tuple[int, dict[str, float]]:
        s = self.settings
        if s.league:
            self._choose_rivals(done, rng)
        hands = max(s.batch // self.machine.ranks, 1)
        lessons = self.table.play(
            varied_hands(hands, rng), self._seating(hands, rng), self.rivals, s.trace, rng
        )
        return s.batch, self._learn(lessons, done, rng)

    def _choose_rivals(self, done: int, rng: Rng) -> None:
        period = max(self.total // (2 * _SNAPSHOTS), self.settings.batch)
        if done % period < self.settings.batch:
            self.snapshots.append(copy.deepcopy(self.policy.network.state_dict()))
        self.founder = self.founder or self.snapshots[0]
        self.rivals[0].load_state_dict(self.founder)
        self.rivals[1].load_state_dict(self.snapshots[rng.integers(len(self.snapshots))])

    def _seating(self, hands: int, rng: Rng) -> Array:
        who = np.full((hands, 4), LEARNER)
        league = rng.random(hands) < self.settings.league
        who[league, 1::2] = FIRST_RIVAL + rng.integers(2, size=(league.sum(), 1))
        who[rng.random(hands) < self.settings.scripted, 2] = SCRIPT
        return who

    def _learn(self, lessons: Lessons, done: int, rng: Rng) -> dict[str, float]:
        s = self.settings
        progress = max(done - s.warm_up, 0) / max(self.total - s.warm_up, 1)
        fade = 1 - progress * (1 - s.final_rate)
        ramp = min((done - s.warm_up) / s.batch + 1, 8) / 8
        entropy = s.entropy * (s.final_entropy / s.entropy) ** progress
        frozen = done < s.warm_up
        figures = defaultdict(list)
        for _ in range(s.epochs):
            order = self.machine.tensor(rng.permutation(len(lessons["move"])))
            for rows in order.tensor_split(s.minibatches):
                batch = {name: tensor[rows] for name, tensor in lessons.items()}
                loss = self._critic_loss(batch)
                self.critic.learn(loss, s.critic_rate * max(fade, 0.1))
                figures["critic error (points)"].append(values.SCALE * loss.item() ** 0.5)
                if frozen:
                    continue
                loss, measures = self._policy_loss(batch, entropy)
                self.policy.learn(loss, s.rate * fade * ramp)
                for name, value in measures.items():
                    figures[name].append(self.machine.average(value.detach()).item())
                frozen = figures["divergence"][-1] > s.max_divergence
        return {name: float(np.mean(series)) for name, series in figures.items()}

    def _critic_loss(self, batch: Lessons) -> Tensor:
        value = self.machine.run(self.critic.network, batch["seen"])
        return nn.functional.mse_loss(value, batch["value"] + batch["advantage"] / values.SCALE)

    def _policy_loss(
        self, batch: Lessons, entropy_weight: float
    ) -> tuple[Tensor, dict[str, Tensor]]:
        s = self.settings
        logits, beliefs = self.machine.run(self.policy.network, batch["inputs"])
        log_policy = masked(logits, batch["legal"]).log_softmax(1)
        policy, change = log_policy.exp(), log_policy - batch["log_policy"]
        ratio = change.gather(1, batch["move"][:, None])[:, 0].exp()
        advantage = batch["advantage"] / _POINTS
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - s.clip, 1 + s.clip) * advantage)
        goodwill = (policy * batch["goodwill"]).sum(1).mean() / _POINTS
        entropy = -(policy * log_policy).sum(1).mean()
        belief = belief_loss(beliefs, batch)
        loss = s.belief * belief - gain.mean() - goodwill - entropy_weight * entropy
        divergence = (policy * change).sum(1).mean()
        return loss, {"entropy": entropy, "belief loss": belief, "divergence": divergence}

    def state_dict(self) -> dict[str, Any]:
        return {"founder": self.founder, "snapshots": list(self.snapshots)}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.founder = saved["founder"]
        self.snapshots.extend(saved["snapshots"])
