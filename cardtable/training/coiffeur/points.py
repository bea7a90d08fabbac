"""Regression of a hand's points, the first stage of Coiffeur's training.

The first seat makes a random call (a trump suit, for example), and JassFormer, the bundled
card-play network, plays all four seats. The stage learns the mean and the standard deviation of the
calling team's points, from the caller's cards and the call.
"""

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
from cardtable.training.buffers import ReplayBuffer, Samples
from cardtable.training.learner import Learner
from cardtable.training.stage import Count, Measurements, Positive, Share, Stage, Work


@dataclass(frozen=True)
class Settings:
    """`batch` counts the hands of each process."""

    hands: Work
    batch: Count = 2_000
    steps: Count = 200
    """Each batch is followed by so many gradient steps."""
    minibatch: Count = 256
    lr: Share = 5e-3
    temperature: Positive = 3.0
    """Calls are drawn by a softmax of their rule-of-thumb strengths, as good ones matter most."""
    memory: Count = 500_000


class Regression(Stage):
    """This stage fits a normal distribution, and tests on each batch before it learns from it."""

    def __init__(self, points: Learner, settings: Settings) -> None:
        super().__init__(settings, points.device, per_rank=True)
        self.points, self.settings = points, settings
        self.game, self.replay = make_game("coiffeur", "ten"), ReplayBuffer(settings.memory)
        self.player = CardPlayer(NetworkPlayer(CoiffeurCards.bundled(NETWORK, self.game)))

    def _play(self, count: int, rng: Rng) -> Samples:
        game, rows = self.game, np.arange(count)
        dealt = game.deal(count, rng)
        hands = dealt.hands[rows, dealt.turn]
        calls = pick(softmax(call_strengths(hands) / self.settings.temperature), rng)
        chosen = game.step(dealt, PASS + 1 + (CALLED[PASS + 1 :] == calls[:, None]).argmax(1))
        ends = play_hands(game, chosen, [self.player], np.zeros((count, 4), int), rng)
        points = (ends.score.sum(1) / (ends.row + 1)).astype(np.float32)
        return self.device.tensors(hand=unpack(hands).astype(np.float32), call=calls, points=points)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s, network = self.settings, self.points.network
        fresh = self._play(s.batch, rng)
        errors = network(fresh["hand"], fresh["call"])[0] - fresh["points"]
        yield "error on new hands (points)", errors.square().mean().sqrt().item()
        self.replay.add(fresh, rng)
        lr = s.lr * self.cosine_decay(done)
        for _ in range(s.steps):
            batch = self.replay.sample(s.minibatch, rng)
            mean, deviation = network(batch["hand"], batch["call"])
            loss = nn.functional.gaussian_nll_loss(mean, batch["points"], deviation**2)
            self.points.learn(loss, lr)
            yield "loss", loss.item()
