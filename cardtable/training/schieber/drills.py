"""Self-distillation that teaches JassFormer, Schieber's network, the conventions of people.

Self-play lets slip what a partner counts on. In the stages `drills` and `anchor`, the teacher is a
frozen copy of the network whose logits are shifted towards those moves and towards the human prior,
a script's log-odds of a club player choosing each card. To save a match is to take a trick when the
rivals are about to take all nine.
"""

import copy
from dataclasses import dataclass

import numpy as np
import torch

from cardtable.engine.batch import Array, Rng
from cardtable.games import make_game
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.human_prior import convention_violations, human_prior
from cardtable.games.jass.partnership.moves import FIRST_CALL
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.players.base import play_hands
from cardtable.training.buffers import Samples, joined, minibatches
from cardtable.training.learner import Learner
from cardtable.training.logits import masked, sample_moves
from cardtable.training.schieber.deals import match_threats, varied_hands
from cardtable.training.schieber.selfplay import belief_loss, observe
from cardtable.training.stage import Count, Measurements, Share, Stage, Weight, Work


@dataclass(frozen=True)
class Settings:
    """`batch` counts the hands of each process."""

    hands: Work
    """In these hands of ordinary play, the network is held to what it did before."""
    batch: Count = 256
    random_hands: Count = 16_000
    """For each batch, so many hands are searched for chances to save a match."""
    bonus: Weight = 7.0
    """This is added to the logit of a card that saves a match."""
    habit: Weight = 5.0
    """This is added to the logit of a move that a partner counts on, such as opening with trump."""
    minibatches: Count = 12
    lr: Share = 2e-4
    own: Share = 1.0
    script: Weight = 0.0
    """These two weigh the network's own logits for cards, and the human prior's."""
    breach: Weight = 0.0
    """This weighs a penalty for a move far from the prior, or that a partner would resent."""


class Drills(Stage):
    """This stage trains the policy on the shifted answers of its own first version."""

    def __init__(self, policy: Learner, settings: Settings) -> None:
        super().__init__(settings, policy.device, per_rank=True)
        self.policy, self.settings = policy, settings
        self.teacher = self.checkpointed = copy.deepcopy(policy.network)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        if not done:
            self.teacher.load_state_dict(self.policy.network.state_dict())
        for batch in minibatches(self._teacher_samples(rng), s.minibatches, rng):
            logits, beliefs = self.device.forward(self.policy.network, batch["inputs"])
            log_ratios = batch["log_policy"] - masked(logits, batch["legal"]).log_softmax(1)
            kl = (batch["log_policy"].exp() * log_ratios).sum(1).mean()
            self.policy.learn(kl + belief_loss(beliefs, batch), s.lr * self.linear_decay(done))
            yield "KL divergence", kl.item()

    def _teacher_samples(self, rng: Rng) -> Samples:
        """Return the teacher's answers in hands of its own, and at chances to save a match."""
        self._parts: list[Samples] = []
        dealt = varied_hands(self.settings.batch, rng)
        play_hands(make_game("jass"), dealt, [self], np.zeros((len(dealt), 4), int), rng)
        if len(threats := match_threats(self.settings.random_hands, rng)):
            self._parts.append(self._targets(seat_view(threats, threats.turn)))
        return joined(self._parts)

    def choose(self, view: View, rng: Rng) -> Array:
        """Sample the teacher's moves for `play_hands`, and keep the decisions as samples."""
        self._parts.append(self._targets(view))
        return sample_moves(self._parts[-1]["log_policy"], rng)

    @torch.no_grad()
    def _targets(self, view: View) -> Samples:
        """Return the views' features with the teacher's shifted policy and its beliefs."""
        tensor, seen = self.device.tensor, observe(self.teacher, view, self.device)
        logits, beliefs = self.device.forward(self.teacher, seen["inputs"])
        s = self.settings
        logits[:, :FIRST_CALL] *= s.own
        gaps, expected = human_prior(view), conventions.expectations(view)
        logits += tensor(
            s.script * gaps - s.breach * (convention_violations(gaps) - 3 * expected.clip(max=0))
        )
        logits[:, :FIRST_CALL] += s.bonus * tensor(conventions.saves_match(view))
        logits += s.habit * tensor(expected.clip(0))
        holds = masked(beliefs, seen["could_hold"]).softmax(-1) * seen["could_hold"]
        return seen | {"log_policy": masked(logits, seen["legal"]).log_softmax(1), "holds": holds}
