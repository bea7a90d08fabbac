"""Learning to read rivals: what their play says of their cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import nn

from cardtable.engine.batch import Rng, pick, seats_from
from cardtable.games.loveletter.rules.cards import MAX_PLAYERS, NO_CARD
from cardtable.training.bounds import Count, Share, Work
from cardtable.training.learner import Learner
from cardtable.training.machine import masked
from cardtable.training.memory import Replay
from cardtable.training.nfsp import Table


@dataclass(frozen=True)
class Settings:
    rounds: Work
    batch: Count = 1024
    minibatch: Count = 512
    steps: Count = 16
    rate: Share = 3e-3


class Reading:
    unit = "rounds"

    def __init__(
        self, beliefs: Learner, policy: nn.Module, tables: Sequence[Table], settings: Settings
    ) -> None:
        self.beliefs, self.policy, self.tables, self.settings = beliefs, policy, tables, settings
        self.machine = beliefs.machine
        self.total = settings.rounds
        self.memory = Replay(100_000)

    def advance(self, done: int, rng: Rng) -> tuple[int, dict[str, float]]:
        s = self.settings
        self._watch(self.tables[int(rng.integers(len(self.tables)))], rng)
        losses = []
        for _ in range(s.steps):
            inputs, held = self.memory.sample(s.minibatch, rng)
            logits = self.machine.run(self.beliefs.network, inputs)
            loss = nn.functional.cross_entropy(logits.mT, held, ignore_index=NO_CARD)
            self.beliefs.learn(loss, s.rate * (1 - done / self.total))
            losses.append(loss.item())
        return s.batch, {"belief loss": float(np.mean(losses))}

    @torch.no_grad()
    def _watch(self, table: Table, rng: Rng) -> None:
        game, state = table.game, table.deal(self.settings.batch, rng)
        while len(state):
            view = game.view(state, state.turn)
            held = np.full((len(view), MAX_PLAYERS), NO_CARD)
            held[:, : game.players] = np.take_along_axis(
                state.held, seats_from(view.seat, game.players), 1
            )
            inputs = self.machine.inputs(table.encode(view))
            self.memory.add((inputs, self.machine.tensor(held[:, 1:])), rng)
            logits = masked(
                self.machine.run(self.policy, inputs)[0], self.machine.tensor(view.legal)
            )
            state = game.step(state, pick(logits.softmax(1).cpu().numpy(), rng))
            state = state.take(~state.finished)

    def state_dict(self) -> dict[str, Any]:
        return {}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        """A resumed run watches new rounds."""
