"""JassFormer's last lessons: what a partner counts on, which self-play lets slip."""

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from cardtable.engine.batch import Array, Rng, pick
from cardtable.games import make_game
from cardtable.games.jass.schieber.computer import conventions
from cardtable.games.jass.schieber.rules.moves import FIRST_CALL
from cardtable.games.jass.schieber.rules.view import View, seat_view
from cardtable.players.base import play_hands
from cardtable.training.bounds import Count, Share, Weight, Work
from cardtable.training.jass.selfplay import (
    Lessons,
    belief_loss,
    encode,
    joined,
    minibatches,
    possible_holders,
)
from cardtable.training.jass.tables import match_threats, varied_hands
from cardtable.training.learner import Learner
from cardtable.training.machine import masked


@dataclass(frozen=True)
class Settings:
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
    rate: Share = 2e-4


class Drills:
    unit = "hands"

    def __init__(self, policy: Learner, settings: Settings) -> None:
        self.policy, self.machine, self.settings = policy, policy.machine, settings
        self.total = settings.hands
        self.before = copy.deepcopy(policy.network)
        self._parts: list[Lessons] = []

    def advance(self, done: int, rng: Rng) -> tuple[int, dict[str, float]]:
        s = self.settings
        if not done:
            self.before.load_state_dict(self.policy.network.state_dict())
        parts = self._parts = []
        seating = np.zeros((s.batch, 4), int)
        play_hands(make_game("jass"), varied_hands(s.batch, rng), [self], seating, rng)
        if len(threats := match_threats(s.random_hands, rng)):
            parts.append(self._lessons(seat_view(threats, threats.turn)))
        divergences = []
        for batch in minibatches(joined(parts), s.minibatches, self.machine, rng):
            logits, beliefs = self.machine.run(self.policy.network, batch["inputs"])
            change = batch["log_policy"] - masked(logits, batch["legal"]).log_softmax(1)
            divergence = (batch["log_policy"].exp() * change).sum(1).mean()
            self.policy.learn(
                divergence + belief_loss(beliefs, batch), s.rate * (1 - done / self.total)
            )
            divergences.append(divergence.item())
        return s.batch * self.machine.ranks, {"divergence": float(np.mean(divergences))}

    def choose(self, view: View, rng: Rng) -> Array:
        """Plays as the network did before, and keeps each choice as a lesson."""
        self._parts.append(self._lessons(view))
        return pick(self._parts[-1]["log_policy"].exp().cpu().numpy(), rng)

    @torch.no_grad()
    def _lessons(self, view: View) -> Lessons:
        tensor = self.machine.tensor
        inputs = self.machine.inputs(encode(self.before, view))
        logits, beliefs = self.machine.run(self.before, inputs)
        logits[:, :FIRST_CALL] += self.settings.bonus * tensor(conventions.saves_match(view))
        logits += self.settings.habit * tensor(conventions.expectations(view).clip(0))
        legal, could_hold = tensor(view.legal), tensor(possible_holders(view))
        return {
            "inputs": inputs,
            "legal": legal,
            "log_policy": masked(logits, legal).log_softmax(1),
            "could_hold": could_hold,
            "holds": masked(beliefs, could_hold).softmax(-1) * could_hold,
        }

    def state_dict(self) -> dict[str, Any]:
        return self.before.state_dict()

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.before.load_state_dict(saved)
