"""The first stage: what a hand takes under each call, when JassFormer plays all four seats."""

import math
from dataclasses import dataclass

import numpy as np
from torch import nn

from cardtable.engine.batch import Rng, pick
from cardtable.games import make_game
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.coiffeur.computer.cards import CoiffeurCards
from cardtable.games.jass.coiffeur.computer.levels import CardPlayer
from cardtable.games.jass.coiffeur.rules.moves import CALLED, PASS
from cardtable.games.jass.partnership.conventions import call_strengths
from cardtable.games.jass.partnership.network import NETWORK
from cardtable.players.base import play_hands
from cardtable.players.network import NetworkPlayer, softmax
from cardtable.training.bounds import Count, Positive, Share, Work
from cardtable.training.buffers import ReplayBuffer, Samples
from cardtable.training.learner import Learner
from cardtable.training.run import Measurements, Stage


@dataclass(frozen=True)
class Settings:
    """`batch` counts the hands of each rank."""

    hands: Work
    batch: Count = 2_000
    steps: Count = 200
    """Gradient steps for each batch."""
    minibatch: Count = 256
    lr: Share = 5e-3
    temperature: Positive = 3.0
    """Calls are drawn by a softmax of the script's strengths, since good ones matter most."""
    memory: Count = 500_000


class Regression(Stage):
    """Maximum likelihood of a normal distribution. Each batch is a test before it is learnt."""

    def __init__(self, points: Learner, settings: Settings) -> None:
        super().__init__(settings, points.machine)
        self.points, self.settings = points, settings
        self.batch *= self.machine.ranks
        self.game, self.replay = make_game("coiffeur", "ten"), ReplayBuffer(settings.memory)
        self.player = CardPlayer(NetworkPlayer(CoiffeurCards.bundled(NETWORK, self.game)))

    def _play(self, count: int, rng: Rng) -> Samples:
        game, rows = self.game, np.arange(count)
        dealt = game.deal(count, rng)
        hands = dealt.hands[rows, dealt.turn]
        calls = pick(softmax(call_strengths(hands) / self.settings.temperature), rng)
        chosen = game.step(dealt, PASS + 1 + (CALLED[PASS + 1 :] == calls[:, None]).argmax(1))
        ends = play_hands(game, chosen, [self.player], np.zeros((count, 4), int), rng)
        return {
            "hand": self.machine.tensor(unpack(hands)).float(),
            "call": self.machine.tensor(calls),
            "points": self.machine.tensor(ends.score.sum(1) / (ends.row + 1)).float(),
        }

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s, network = self.settings, self.points.network
        fresh = self._play(s.batch, rng)
        errors = network(fresh["hand"], fresh["call"])[0] - fresh["points"]
        yield "error on new hands (points)", errors.square().mean().sqrt().item()
        self.replay.add(fresh, rng)
        lr = s.lr * (1 + math.cos(math.pi * done / self.total)) / 2
        for _ in range(s.steps):
            batch = self.replay.sample(s.minibatch, rng)
            mean, deviation = network(batch["hand"], batch["call"])
            loss = nn.functional.gaussian_nll_loss(mean, batch["points"], deviation**2)
            self.points.learn(loss, lr)
            yield "loss", loss.item()
