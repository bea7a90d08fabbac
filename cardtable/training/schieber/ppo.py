"""Proximal policy optimisation (PPO; Schulman et al., 2017) of JassFormer, Schieber's network.

The stage `ppo` is self-play, and `league` adds hands against earlier snapshots of the policy.
`selfplay.py` plays the hands and computes the advantages. The human prior is a script's log-odds of
a club player choosing each card.
"""

import copy
from collections import deque
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel

from cardtable.engine.batch import Array, Rng
from cardtable.training.buffers import Samples, minibatches
from cardtable.training.learner import Learner
from cardtable.training.logits import masked
from cardtable.training.schieber.critic import SCALE
from cardtable.training.schieber.deals import hands_for
from cardtable.training.schieber.scripted_seats import FIRST_RIVAL, draw_roles
from cardtable.training.schieber.selfplay import SelfPlay, belief_loss
from cardtable.training.stage import Count, Measurements, Positive, Share, Stage, Weight, Work

_POINTS = 16.0
"""This is about one standard deviation of an advantage."""
_SNAPSHOTS = 8


@dataclass(frozen=True)
class Settings:
    """`batch` counts hands, over all processes."""

    hands: Work
    warm_up: Work = 0
    """The first hands train the critic alone."""
    batch: Count = 1024
    epochs: Count = 1
    minibatches: Count = 14
    lr: Share = 4e-3
    critic_lr: Share = 4e-3
    final_lr_share: Share = 0.0
    """The learning rates fall linearly to this share of themselves; the critic's stops at 0.1."""
    entropy_coef: Positive = 0.06
    final_entropy_coef: Weight = 0.01
    """The weight of the entropy bonus falls geometrically to this."""
    gae_lambda: Share = 0.85
    min_sample_chance: Share = 0.1
    """The network learns from this share of its sure moves, which teach it little."""
    clip_coef: Share = 0.2
    target_kl: Weight = 1.0
    """A minibatch past this KL divergence ends the policy's updates for its batch."""
    belief_coef: Weight = 0.3
    """This weighs the auxiliary loss for who holds each card."""
    scripted: Share = 0.06
    """In this share of the hands, one seat plays by a script."""
    careless: Share = 0.4
    """This share of hands has two careless rivals, since people are no copies of the network."""
    script_shaping: Weight = 0.4
    convention_shaping: Weight = 3.0
    """These two give points for each unit of the human prior, and for a move a partner counts on.

    With the entropy bonus, the first is a KL penalty towards the prior (piKL).
    """
    league: Share = 0.0
    """This share of the hands is played against the stage's first network or a snapshot."""


def importance_sample(samples: Samples, min_chance: float, rng: Rng) -> Samples:
    """Keep doubtful moves more often, and add the importance `weight` that undoes the bias."""
    doubt = 1 - samples["log_policy"].gather(1, samples["move"][:, None])[:, 0].exp()
    chance = (4 * doubt).clamp(min_chance, 1)
    kept = chance.new_tensor(rng.random(len(chance))) < chance
    weighted = samples | {"weight": chance.mean() / chance}
    return {name: tensor[kept] for name, tensor in weighted.items()}


class Ppo(Stage):
    """This stage trains the policy, and a critic that sees all hands."""

    def __init__(self, policy: Learner, critic: Learner, settings: Settings) -> None:
        super().__init__(settings, policy.device)
        self.policy, self.critic, self.settings = policy, critic, settings
        self.initial: dict[str, Tensor] = {}
        self.snapshots: deque[dict[str, Tensor]] = deque(maxlen=_SNAPSHOTS)
        self.rivals = [copy.deepcopy(policy.network) for _ in range(2 if settings.league else 0)]
        # The target critic, a Polyak average, has less noise than the newest weights.
        self.target = AveragedModel(critic.network, avg_fn=lambda old, new, _: old.lerp(new, 0.02))
        shaping = settings.script_shaping, settings.convention_shaping
        self.self_play = SelfPlay(policy.network, self.target, self.device, shaping, self.rivals)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        if not done:
            self.target.update_parameters(self.critic.network)
        if s.league:
            self._choose_rivals(done, rng)
        hands = max(s.batch // self.device.ranks, 1)
        dealt, roles = hands_for(self.policy.network, hands, rng), self._draw_roles(hands, rng)
        decisions, positions = self.self_play.play(dealt, roles, s.gae_lambda, rng)
        decisions = importance_sample(decisions, s.min_sample_chance, rng)
        yield from self._update(decisions, positions, done, rng)

    def _choose_rivals(self, done: int, rng: Rng) -> None:
        """Take a snapshot if one is due, and load the first and a random one as the rivals."""
        period = max(self.total // (2 * _SNAPSHOTS), self.settings.batch)
        if done % period < self.settings.batch:
            self.snapshots.append(copy.deepcopy(self.policy.network.state_dict()))
        self.initial = self.initial or self.snapshots[0]
        self.rivals[0].load_state_dict(self.initial)
        self.rivals[1].load_state_dict(self.snapshots[rng.integers(len(self.snapshots))])

    def _draw_roles(self, hands: int, rng: Rng) -> Array:
        roles = draw_roles(hands, self.settings.careless, self.settings.scripted, rng)
        league = rng.random(hands) < self.settings.league
        roles[league, 1::2] = FIRST_RIVAL + rng.integers(2, size=(league.sum(), 1))
        return roles

    def _update(self, decisions: Samples, positions: Samples, done: int, rng: Rng) -> Measurements:
        s = self.settings
        progress = max(done - s.warm_up, 0) / max(self.total - s.warm_up, 1)
        lr_share = 1 - progress * (1 - s.final_lr_share)
        lr_warm_up = min((done - s.warm_up) / s.batch + 1, 8) / 8
        entropy_coef = s.entropy_coef * (s.final_entropy_coef / s.entropy_coef) ** progress
        frozen = done < s.warm_up
        for _ in range(s.epochs):
            for batch in minibatches(positions, 2 * s.minibatches, rng):
                value = self.device.forward(self.critic.network, batch["inputs"])
                value_loss = nn.functional.mse_loss(value, batch["return"])
                self.critic.learn(value_loss, s.critic_lr * max(lr_share, 0.1))
                self.target.update_parameters(self.critic.network)
                yield "critic error (points)", SCALE * value_loss.item() ** 0.5
            for batch in minibatches(decisions, s.minibatches, rng):
                if frozen:
                    break
                loss, measures = self._policy_loss(batch, entropy_coef)
                self.policy.learn(loss, s.lr * lr_share * lr_warm_up)
                means = {k: self.device.average(v.detach()).item() for k, v in measures.items()}
                yield from means.items()
                frozen = means["KL divergence"] > s.target_kl

    def _policy_loss(self, batch: Samples, entropy_coef: float) -> tuple[Tensor, dict[str, Tensor]]:
        s = self.settings
        logits, beliefs = self.device.forward(self.policy.network, batch["inputs"])
        log_policy = masked(logits, batch["legal"]).log_softmax(1)
        policy, log_ratios = log_policy.exp(), log_policy - batch["log_policy"]
        ratio = log_ratios.gather(1, batch["move"][:, None])[:, 0].exp()
        # Only the sampled part of the advantage is clipped. The rest is known for every move.
        advantage = batch["residual"] / _POINTS
        clipped = ratio.clamp(1 - s.clip_coef, 1 + s.clip_coef)
        surrogate = torch.minimum(ratio * advantage, clipped * advantage)
        surrogate = surrogate + (policy * (batch["advantages"] + batch["shaping"])).sum(1) / _POINTS
        weights = batch["weight"] / max(len(policy), 1)
        entropy = -weights @ (policy * log_policy).sum(1)
        belief = belief_loss(beliefs, batch)
        loss = s.belief_coef * belief - weights @ surrogate - entropy_coef * entropy
        kl = weights @ (policy * log_ratios).sum(1)
        return loss, {"entropy": entropy, "belief loss": belief, "KL divergence": kl}

    def state_dict(self) -> dict[str, Any]:
        snapshots = list(self.snapshots)
        return {"target": self.target.state_dict(), "initial": self.initial, "snapshots": snapshots}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.target.load_state_dict(saved["target"])
        self.initial = saved["initial"]
        self.snapshots.extend(saved["snapshots"])
