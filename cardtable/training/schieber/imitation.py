"""JassFormer's first stage: imitating Monte Carlo."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from torch import nn

from cardtable.engine.batch import Rng, pick
from cardtable.games.jass.partnership.moves import FIRST_CALL
from cardtable.games.jass.schieber.computer.montecarlo import MonteCarlo
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.training.bounds import Count, Positive, Share, Work
from cardtable.training.buffers import ReplayBuffer, select
from cardtable.training.learner import Learner
from cardtable.training.machine import masked
from cardtable.training.run import Measurements, Stage
from cardtable.training.schieber.selfplay import belief_loss, holders, observe
from cardtable.training.schieber.tables import hands_for

_CALLS_A_HAND, _CARDS_A_HAND = 1.3, 25.7


@dataclass(frozen=True)
class Settings:
    """`batch` counts the hands of each rank; `minibatch` and `memory` count decisions."""

    hands: Work
    teacher: Count = 20
    """The N of montecarlo-N."""
    cards: Share = 1.0
    """The share of its card choices that are learnt. The others are played at random."""
    batch: Annotated[int, Meta(ge=2)] = 100
    held_out: Annotated[float, Meta(gt=0, le=0.5)] = 0.05
    epochs: Positive = 3.0
    """How often a decision is learnt from, on average."""
    minibatch: Count = 512
    lr: Share = 3e-3
    memory: Annotated[int, Meta(ge=20)] = 200_000


class Imitation(Stage):
    """Behaviour cloning: the policy learns the teacher's moves, and is tested on held-out hands."""

    def __init__(self, policy: Learner, settings: Settings) -> None:
        super().__init__(settings, policy.machine)
        self.policy, self.settings = policy, settings
        self.batch *= self.machine.ranks
        self.train, self.test = ReplayBuffer(settings.memory), ReplayBuffer(settings.memory // 20)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        self._watch_teacher(s.batch, rng)
        lr = s.lr * (1 + math.cos(math.pi * done / self.total)) / 2
        # Every rank must take as many steps, so go by the usual number of choices.
        choices = s.batch * (_CALLS_A_HAND + _CARDS_A_HAND * s.cards)
        for _ in range(math.ceil(choices * s.epochs / s.minibatch)):
            batch = self.train.sample(s.minibatch, rng)
            logits, beliefs = self.machine.run(self.policy.network, batch["inputs"])
            loss = nn.functional.cross_entropy(masked(logits, batch["legal"]), batch["move"])
            self.policy.learn(loss + 0.3 * belief_loss(beliefs, batch), lr)
            yield "loss", loss.item()
        yield from self._accuracies().items()

    def _watch_teacher(self, hands: int, rng: Rng) -> None:
        teacher = MonteCarlo(self.settings.teacher)
        state = hands_for(self.policy.network, hands, rng, coiffeur=False)
        held_out = np.arange(hands) < math.ceil(hands * self.settings.held_out)
        while not state.finished.all():
            view = seat_view(state, state.turn)
            moves = pick(view.legal, rng)
            taught = (view.contract < 0) | (rng.random(hands) < self.settings.cards)
            if (choice := taught & (view.legal.sum(1) > 1)).any():
                view = view.take(choice)
                moves[choice] = teacher.choose(view, rng)
                samples = observe(self.policy.network, view, self.machine)
                samples["move"] = self.machine.tensor(moves[choice])
                samples["holds"] = self.machine.tensor(holders(state.hands[choice], view))
                for buffer, rows in ((self.train, ~held_out), (self.test, held_out)):
                    buffer.add(select(samples, np.flatnonzero(rows[choice])), rng)
            state = play.step(state, moves)

    @torch.no_grad()
    def _accuracies(self) -> dict[str, float]:
        test = {name: part[: self.test.seen] for name, part in self.test.samples.items()}
        parts, moves = torch.split(test["inputs"], 512), test["move"]
        logits = torch.cat([self.machine.run(self.policy.network, part)[0] for part in parts])
        right = (masked(logits, test["legal"]).argmax(1) == moves).float()
        kinds = {"card": right[moves < FIRST_CALL], "trump": right[moves >= FIRST_CALL]}
        return {f"held-out {k} accuracy": v.mean().item() for k, v in kinds.items() if len(v)}
