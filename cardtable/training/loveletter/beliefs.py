"""Supervised learning of Love Letter's beliefs: the chance of each card that a rival may hold.

This is the last stage of training. Search samples the hidden cards by these beliefs.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from torch import nn

from cardtable.engine.batch import Rng
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.training.buffers import ReplayBuffer
from cardtable.training.learner import Learner
from cardtable.training.loveletter.environments import rivals_cards
from cardtable.training.loveletter.self_play import self_play
from cardtable.training.nfsp import Environment
from cardtable.training.stage import Count, Measurements, Share, Stage, Work


@dataclass(frozen=True)
class Settings:
    """Each `batch` of rounds is followed by `steps` minibatches of positions."""

    rounds: Work
    batch: Count = 1024
    minibatch: Count = 512
    steps: Count = 16
    lr: Share = 3e-3
    scripted: Share = 0.3
    """This share of the seats counts cards by a script instead."""


class Supervised(Stage):
    """This stage fits the belief network to the rivals' cards while the policy plays itself."""

    def __init__(
        self, beliefs: Learner, policy: nn.Module, envs: Sequence[Environment], settings: Settings
    ) -> None:
        super().__init__(settings, beliefs.device)
        self.beliefs, self.policy, self.envs, self.settings = beliefs, policy, envs, settings
        self.replay = ReplayBuffer(100_000)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        env = self.envs[int(rng.integers(len(self.envs)))]
        for move in self_play(self.policy, self.device, env, s.batch, rng, s.scripted):
            held = self.device.tensor(rivals_cards(move.before))
            self.replay.add({"inputs": move.features, "held": held}, rng)
        for _ in range(s.steps):
            batch = self.replay.sample(s.minibatch, rng)
            logits = self.device.forward(self.beliefs.network, batch["inputs"])
            loss = nn.functional.cross_entropy(logits.mT, batch["held"], ignore_index=NO_CARD)
            self.beliefs.learn(loss, s.lr * self.linear_decay(done))
            yield "belief loss", loss.item()
