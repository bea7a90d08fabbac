"""Learning to read rivals: what their play says of their cards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from cardtable.engine.batch import Rng, seats_from
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.rules.cards import MAX_PLAYERS, NO_CARD
from cardtable.training.bounds import Count, Share, Work
from cardtable.training.buffers import ReplayBuffer
from cardtable.training.learner import Learner
from cardtable.training.loveletter.network import SHARPNESS
from cardtable.training.machine import sample_moves
from cardtable.training.nfsp import Table
from cardtable.training.run import Measurements, Stage


@dataclass(frozen=True)
class Settings:
    """Each `batch` of rounds is followed by `steps` minibatches of positions."""

    rounds: Work
    batch: Count = 1024
    minibatch: Count = 512
    steps: Count = 16
    lr: Share = 3e-3


class Supervised(Stage):
    """Fits the belief network to the cards that rivals hold while the policy plays itself."""

    def __init__(
        self, beliefs: Learner, policy: nn.Module, tables: Sequence[Table], settings: Settings
    ) -> None:
        super().__init__(settings, beliefs.machine)
        self.beliefs, self.policy, self.tables, self.settings = beliefs, policy, tables, settings
        self.replay = ReplayBuffer(100_000)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        self._watch(self.tables[int(rng.integers(len(self.tables)))], rng)
        for _ in range(s.steps):
            batch = self.replay.sample(s.minibatch, rng)
            logits = self.machine.run(self.beliefs.network, batch["inputs"])
            loss = nn.functional.cross_entropy(logits.mT, batch["held"], ignore_index=NO_CARD)
            self.beliefs.learn(loss, s.lr * (1 - done / self.total))
            yield "belief loss", loss.item()

    @torch.no_grad()
    def _watch(self, table: Table, rng: Rng) -> None:
        game, machine, state = table.game, self.machine, table.deal(self.batch, rng)
        while len(state := state.take(~state.finished)):
            view = game.view(state, state.turn)
            rivals = seats_from(view.seat, game.players)[:, 1:]
            held = np.full((len(view), MAX_PLAYERS - 1), NO_CARD)
            held[:, : game.players - 1] = np.take_along_axis(state.held, rivals, 1)
            inputs = machine.inputs(table.encode(view))
            self.replay.add({"inputs": inputs, "held": machine.tensor(held)}, rng)
            log_policy = machine.log_policy(self.policy, inputs, machine.tensor(undominated(view)))
            state = game.step(state, sample_moves((SHARPNESS * log_policy).log_softmax(1), rng))
