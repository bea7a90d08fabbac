"""PPO for JassFormer: self-play, and a league round against its own snapshots."""

import copy
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel

from cardtable.engine.batch import Array, Rng
from cardtable.training.bounds import Count, Positive, Share, Weight, Work
from cardtable.training.jass import critic as values
from cardtable.training.jass.selfplay import (
    CARELESS,
    FIRST_RIVAL,
    LEARNER,
    SCRIPT,
    Lessons,
    SelfPlay,
    belief_loss,
    minibatches,
)
from cardtable.training.jass.tables import varied_hands
from cardtable.training.learner import Learner
from cardtable.training.machine import masked

_POINTS = 16.0
"""About one standard deviation of an advantage."""
_SNAPSHOTS = 8


@dataclass(frozen=True)
class Settings:
    hands: Work
    warm_up: Work = 0
    """The first hands train the critic alone."""
    batch: Count = 1024
    epochs: Count = 1
    minibatches: Count = 14
    rate: Share = 4e-3
    critic_rate: Share = 4e-3
    final_rate: Share = 0.0
    """As a share of the first."""
    entropy: Positive = 0.06
    final_entropy: Weight = 0.01
    trace: Share = 0.85
    routine: Share = 0.1
    """The share of its sure moves that the network learns from. They teach it little."""
    clip: Share = 0.2
    max_divergence: Weight = 1.0
    belief: Weight = 0.3
    scripted: Share = 0.06
    """The share of hands in which one seat plays by the script."""
    careless: Share = 0.4
    """The share of hands against two careless seats, since real rivals are no copies of itself."""
    usual: Weight = 0.4
    expected: Weight = 3.0
    """The points credited for the script's move, and for one that a partner counts on."""
    league: Share = 0.0
    """The share of hands against the starting network or a snapshot."""


def telling(lessons: Lessons, routine: float, rng: Rng) -> Lessons:
    """A sample that favours doubtful moves, with the weights that undo the favour."""
    doubt = 1 - lessons["log_policy"].gather(1, lessons["move"][:, None])[:, 0].exp()
    chance = (4 * doubt).clamp(routine, 1)
    kept = chance.new_tensor(rng.random(len(chance))) < chance
    weighted = lessons | {"weight": chance.mean() / chance}
    return {name: tensor[kept] for name, tensor in weighted.items()}


class Ppo:
    unit = "hands"

    def __init__(self, policy: Learner, critic: Learner, settings: Settings) -> None:
        self.policy, self.critic, self.settings = policy, critic, settings
        self.machine = policy.machine
        self.total = settings.hands
        self.founder: dict[str, Tensor] = {}
        self.snapshots: deque[dict[str, Tensor]] = deque(maxlen=_SNAPSHOTS)
        self.rivals = [copy.deepcopy(policy.network) for _ in range(2 if settings.league else 0)]
        # The average of the critic's last weights judges with less noise than the newest.
        self.judge = AveragedModel(critic.network, avg_fn=lambda mean, new, _: mean.lerp(new, 0.02))
        pull = settings.usual, settings.expected
        self.table = SelfPlay(policy.network, self.judge, self.machine, pull, self.rivals)

    def advance(self, done: int, rng: Rng) -> tuple[int, dict[str, float]]:
        s = self.settings
        if not done:
            self.judge.update_parameters(self.critic.network)
        if s.league:
            self._choose_rivals(done, rng)
        hands = max(s.batch // self.machine.ranks, 1)
        lessons, positions = self.table.play(
            varied_hands(hands, rng), self._seating(hands, rng), s.trace, rng
        )
        return s.batch, self._learn(telling(lessons, s.routine, rng), positions, done, rng)

    def _choose_rivals(self, done: int, rng: Rng) -> None:
        period = max(self.total // (2 * _SNAPSHOTS), self.settings.batch)
        if done % period < self.settings.batch:
            self.snapshots.append(copy.deepcopy(self.policy.network.state_dict()))
        self.founder = self.founder or self.snapshots[0]
        self.rivals[0].load_state_dict(self.founder)
        self.rivals[1].load_state_dict(self.snapshots[rng.integers(len(self.snapshots))])

    def _seating(self, hands: int, rng: Rng) -> Array:
        who = np.full((hands, 4), LEARNER)
        who[rng.random(hands) < self.settings.careless, 1::2] = CARELESS
        league = rng.random(hands) < self.settings.league
        who[league, 1::2] = FIRST_RIVAL + rng.integers(2, size=(league.sum(), 1))
        who[rng.random(hands) < self.settings.scripted, 2] = SCRIPT
        return who

    def _learn(self, lessons: Lessons, positions: Lessons, done: int, rng: Rng) -> dict[str, float]:
        s = self.settings
        progress = max(done - s.warm_up, 0) / max(self.total - s.warm_up, 1)
        fade = 1 - progress * (1 - s.final_rate)
        ramp = min((done - s.warm_up) / s.batch + 1, 8) / 8
        entropy = s.entropy * (s.final_entropy / s.entropy) ** progress
        frozen = done < s.warm_up
        figures = defaultdict(list)
        for _ in range(s.epochs):
            for batch in minibatches(positions, 2 * s.minibatches, self.machine, rng):
                loss = self._critic_loss(batch)
                self.critic.learn(loss, s.critic_rate * max(fade, 0.1))
                self.judge.update_parameters(self.critic.network)
                figures["critic error (points)"].append(values.SCALE * loss.item() ** 0.5)
            for batch in minibatches(lessons, s.minibatches, self.machine, rng):
                if frozen:
                    break
                loss, measures = self._policy_loss(batch, entropy)
                self.policy.learn(loss, s.rate * fade * ramp)
                for name, value in measures.items():
                    figures[name].append(self.machine.average(value.detach()).item())
                frozen = figures["divergence"][-1] > s.max_divergence
        return {name: float(np.mean(series)) for name, series in figures.items()}

    def _critic_loss(self, batch: Lessons) -> Tensor:
        value = self.machine.run(self.critic.network, batch["seen"])
        return nn.functional.mse_loss(value, batch["value"])

    def _policy_loss(
        self, batch: Lessons, entropy_weight: float
    ) -> tuple[Tensor, dict[str, Tensor]]:
        s = self.settings
        logits, beliefs = self.machine.run(self.policy.network, batch["inputs"])
        log_policy = masked(logits, batch["legal"]).log_softmax(1)
        policy, change = log_policy.exp(), log_policy - batch["log_policy"]
        ratio = change.gather(1, batch["move"][:, None])[:, 0].exp()
        advantage = batch["surprise"] / _POINTS
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - s.clip, 1 + s.clip) * advantage)
        gain = gain + (policy * (batch["gains"] + batch["goodwill"])).sum(1) / _POINTS
        weights = batch["weight"] / max(len(policy), 1)
        entropy = -weights @ (policy * log_policy).sum(1)
        belief = belief_loss(beliefs, batch)
        loss = s.belief * belief - weights @ gain - entropy_weight * entropy
        divergence = weights @ (policy * change).sum(1)
        return loss, {"entropy": entropy, "belief loss": belief, "divergence": divergence}

    def state_dict(self) -> dict[str, Any]:
        return {
            "judge": self.judge.state_dict(),
            "founder": self.founder,
            "snapshots": list(self.snapshots),
        }

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.judge.load_state_dict(saved["judge"])
        self.founder = saved["founder"]
        self.snapshots.extend(saved["snapshots"])
