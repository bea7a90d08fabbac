"""Bending a JassFormer towards what a partner counts on, which self-play lets slip."""

import copy
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng
from cardtable.games import make_game
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.human_prior import breaches, human_prior
from cardtable.games.jass.partnership.moves import FIRST_CALL
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.players.base import play_hands
from cardtable.training.bounds import Count, Share, Weight, Work
from cardtable.training.buffers import Samples, joined, minibatches
from cardtable.training.learner import Learner
from cardtable.training.machine import Machine, masked, sample_moves
from cardtable.training.run import Measurements, Stage
from cardtable.training.schieber.selfplay import belief_loss, observe
from cardtable.training.schieber.tables import match_threats, varied_hands


@dataclass(frozen=True)
class Settings:
    """`batch` counts the hands of each rank."""

    hands: Work
    """Of ordinary play, in which the network is held to what it did before."""
    batch: Count = 256
    random_hands: Count = 16_000
    """Searched for chances to save a match, for each batch."""
    bonus: Weight = 7.0
    """Added to the logit of a card that saves it."""
    habit: Weight = 5.0
    """And of any move that a partner counts on, such as opening with trump."""
    minibatches: Count = 12
    lr: Share = 2e-4
    own: Share = 1.0
    script: Weight = 0.0
    """The weights of the network's own logits for cards, and of their log-odds by the habits."""
    breach: Weight = 0.0
    """And of what goes beyond a matter of taste in them, or what a partner holds against a seat."""


@dataclass
class Teacher:
    """A frozen network, with some of its logits raised, whose answers a policy learns."""

    network: nn.Module
    machine: Machine
    settings: Settings
    _parts: list[Samples] = field(default_factory=list)

    def lessons(self, rng: Rng) -> Samples:
        """Its answers in hands of its own, and at the chances to save a match in random ones."""
        parts = self._parts = []
        dealt = varied_hands(self.settings.batch, rng)
        play_hands(make_game("jass"), dealt, [self], np.zeros((len(dealt), 4), int), rng)
        if len(threats := match_threats(self.settings.random_hands, rng)):
            parts.append(self._targets(seat_view(threats, threats.turn)))
        return joined(parts)

    def choose(self, view: View, rng: Rng) -> Array:
        """Samples a move, and keeps the decision as a lesson."""
        self._parts.append(self._targets(view))
        return sample_moves(self._parts[-1]["log_policy"], rng)

    @torch.no_grad()
    def _targets(self, view: View) -> Samples:
        tensor, seen = self.machine.tensor, observe(self.network, view, self.machine)
        logits, beliefs = self.machine.run(self.network, seen["inputs"])
        s = self.settings
        logits[:, :FIRST_CALL] *= s.own
        gaps, expected = human_prior(view), conventions.expectations(view)
        logits += tensor(s.script * gaps - s.breach * (breaches(gaps) - 3 * expected.clip(max=0)))
        logits[:, :FIRST_CALL] += s.bonus * tensor(conventions.saves_match(view))
        logits += s.habit * tensor(expected.clip(0))
        holds = masked(beliefs, seen["could_hold"]).softmax(-1) * seen["could_hold"]
        return seen | {"log_policy": masked(logits, seen["legal"]).log_softmax(1), "holds": holds}


def distillation_losses(policy: Learner, lessons: Samples) -> tuple[Tensor, Tensor]:
    """The KL divergence from the teacher's moves, and the cross-entropy with its beliefs."""
    logits, beliefs = policy.machine.run(policy.network, lessons["inputs"])
    log_ratios = lessons["log_policy"] - masked(logits, lessons["legal"]).log_softmax(1)
    return (lessons["log_policy"].exp() * log_ratios).sum(1).mean(), belief_loss(beliefs, lessons)


class Drills(Stage):
    """Distillation: the teacher is the stage's first network, with some of its logits raised."""

    def __init__(self, policy: Learner, settings: Settings) -> None:
        super().__init__(settings, policy.machine)
        self.policy, self.settings = policy, settings
        self.batch *= self.machine.ranks
        frozen = copy.deepcopy(policy.network)
        self.teacher = Teacher(frozen, self.machine, settings)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        if not done:
            self.teacher.network.load_state_dict(self.policy.network.state_dict())
        lessons = self.teacher.lessons(rng)
        for batch in minibatches(lessons, s.minibatches, rng):
            kl, belief = distillation_losses(self.policy, batch)
            self.policy.learn(kl + belief, s.lr * (1 - done / self.total))
            yield "KL divergence", kl.item()

    def state_dict(self) -> dict[str, Any]:
        return self.teacher.network.state_dict()

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.teacher.network.load_state_dict(saved)
