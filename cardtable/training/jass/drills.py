"""JassFormer's last stage: what a partner counts on, which self-play lets slip."""

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from cardtable.engine.batch import Array, Rng
from cardtable.games import make_game
from cardtable.games.jass.schieber.computer import conventions
from cardtable.games.jass.schieber.rules.moves import FIRST_CALL
from cardtable.games.jass.schieber.rules.view import View, seat_view
from cardtable.players.base import play_hands
from cardtable.training.bounds import Count, Share, Weight, Work
from cardtable.training.buffers import Samples, joined, minibatches
from cardtable.training.jass.selfplay import belief_loss, observe
from cardtable.training.jass.tables import match_threats, varied_hands
from cardtable.training.learner import Learner
from cardtable.training.machine import masked, sample_moves
from cardtable.training.run import Measurements, Stage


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


class Drills(Stage):
    """Distillation: the teacher is the stage's first network, with some of its logits raised."""

    def __init__(self, policy: Learner, settings: Settings) -> None:
        super().__init__(settings, policy.machine)
        self.policy, self.settings = policy, settings
        self.batch *= self.machine.ranks
        self.teacher = copy.deepcopy(policy.network)
        self._parts: list[Samples] = []

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        if not done:
            self.teacher.load_state_dict(self.policy.network.state_dict())
        parts = self._parts = []
        seating = np.zeros((s.batch, 4), int)
        play_hands(make_game("jass"), varied_hands(s.batch, rng), [self], seating, rng)
        if len(threats := match_threats(s.random_hands, rng)):
            parts.append(self._targets(seat_view(threats, threats.turn)))
        for batch in minibatches(joined(parts), s.minibatches, rng):
            logits, beliefs = self.machine.run(self.policy.network, batch["inputs"])
            log_ratios = batch["log_policy"] - masked(logits, batch["legal"]).log_softmax(1)
            kl = (batch["log_policy"].exp() * log_ratios).sum(1).mean()
            self.policy.learn(kl + belief_loss(beliefs, batch), s.lr * (1 - done / self.total))
            yield "KL divergence", kl.item()

    def choose(self, view: View, rng: Rng) -> Array:
        """Plays as the teacher does, and keeps each decision as a sample."""
        self._parts.append(self._targets(view))
        return sample_moves(self._parts[-1]["log_policy"], rng)

    @torch.no_grad()
    def _targets(self, view: View) -> Samples:
        tensor, seen = self.machine.tensor, observe(self.teacher, view, self.machine)
        logits, beliefs = self.machine.run(self.teacher, seen["inputs"])
        logits[:, :FIRST_CALL] += self.settings.bonus * tensor(conventions.saves_match(view))
        logits += self.settings.habit * tensor(conventions.expectations(view).clip(0))
        holds = masked(beliefs, seen["could_hold"]).softmax(-1) * seen["could_hold"]
        return seen | {"log_policy": masked(logits, seen["legal"]).log_softmax(1), "holds": holds}

    def state_dict(self) -> dict[str, Any]:
        return self.teacher.state_dict()

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.teacher.load_state_dict(saved)
