"""Behaviour cloning, the first stage of training JassFormer, Schieber's network.

The teacher is the Monte Carlo player. The network learns its moves, and who holds each hidden card.
"""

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
from cardtable.training.buffers import ReplayBuffer, select
from cardtable.training.learner import Learner
from cardtable.training.logits import masked
from cardtable.training.schieber.deals import hands_for
from cardtable.training.schieber.selfplay import belief_loss, holders, observe
from cardtable.training.stage import Count, Measurements, Positive, Share, Stage, Work

_CALLS_A_HAND, _CARDS_A_HAND = 1.3, 25.7


@dataclass(frozen=True)
class Settings:
    """`batch` counts the hands of each process. `minibatch` and `memory` count decisions."""

    hands: Work
    teacher: Count = 20
    """The teacher is `montecarlo-N` with this N."""
    cards: Share = 1.0
    """This share of its card choices is learnt. The other cards are played at random."""
    batch: Annotated[int, Meta(ge=2)] = 100
    held_out: Annotated[float, Meta(gt=0, le=0.5)] = 0.05
    epochs: Positive = 3.0
    """On average, a decision is learnt from so many times."""
    minibatch: Count = 512
    lr: Share = 3e-3
    memory: Annotated[int, Meta(ge=20)] = 200_000


class Imitation(Stage):
    """This stage learns the teacher's moves, and tests the policy on held-out hands."""

    def __init__(self, policy: Learner, settings: Settings) -> None:
        super().__init__(settings, policy.device, per_rank=True)
        self.policy, self.settings = policy, settings
        self.train, self.test = ReplayBuffer(settings.memory), ReplayBuffer(settings.memory // 20)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        self._watch_teacher(s.batch, rng)
        lr = s.lr * self.cosine_decay(done)
        # Every rank must take as many steps, so go by the usual number of choices.
        choices = s.batch * (_CALLS_A_HAND + _CARDS_A_HAND * s.cards)
        for _ in range(math.ceil(choices * s.epochs / s.minibatch)):
            batch = self.train.sample(s.minibatch, rng)
            logits, beliefs = self.device.forward(self.policy.network, batch["inputs"])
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
                samples = observe(self.policy.network, view, self.device)
                holds = holders(state.hands[choice], view)
                samples |= self.device.tensors(move=moves[choice], holds=holds)
                for buffer, rows in ((self.train, ~held_out), (self.test, held_out)):
                    buffer.add(select(samples, np.flatnonzero(rows[choice])), rng)
            state = play.step(state, moves)

    @torch.no_grad()
    def _accuracies(self) -> dict[str, float]:
        test = {name: part[: self.test.seen] for name, part in self.test.samples.items()}
        parts, moves = torch.split(test["inputs"], 512), test["move"]
        logits = torch.cat([self.device.forward(self.policy.network, part)[0] for part in parts])
        right = (masked(logits, test["legal"]).argmax(1) == moves).float()
        kinds = {"card": right[moves < FIRST_CALL], "trump": right[moves >= FIRST_CALL]}
        return {f"held-out {k} accuracy": v.mean().item() for k, v in kinds.items() if len(v)}
