"""JassFormer's first lessons: imitating Monte Carlo."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor, nn

from cardtable.engine.batch import Rng, pick
from cardtable.games.jass.schieber.computer.montecarlo import MonteCarlo
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.moves import FIRST_CALL
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.training.bounds import Count, Positive, Share, Work
from cardtable.training.jass.selfplay import belief_loss, belief_targets, encode
from cardtable.training.jass.tables import varied_hands
from cardtable.training.learner import Learner
from cardtable.training.machine import masked
from cardtable.training.memory import Replay

_CALLS_A_HAND, _CARDS_A_HAND = 1.3, 25.7


@dataclass(frozen=True)
class Settings:
    hands: Work
    teacher: Count = 20
    """The N of montecarlo-N."""
    cards: Share = 1.0
    """The share of its card choices that are lessons. The others are played at random."""
    batch: Annotated[int, Meta(ge=2)] = 100
    held_out: Annotated[float, Meta(gt=0, le=0.5)] = 0.05
    epochs: Positive = 3.0
    """How often a decision is learnt from, on average."""
    minibatch: Count = 512
    rate: Share = 3e-3
    memory: Annotated[int, Meta(ge=20)] = 200_000


class Imitation:
    unit = "hands"

    def __init__(self, policy: Learner, settings: Settings) -> None:
        self.policy, self.machine, self.settings = policy, policy.machine, settings
        self.total = settings.hands
        self.lessons, self.exam = Replay(settings.memory), Replay(settings.memory // 20)

    def advance(self, done: int, rng: Rng) -> tuple[int, dict[str, float]]:
        s = self.settings
        self._watch_teacher(s.batch, rng)
        rate = s.rate * (1 + math.cos(math.pi * done / self.total)) / 2
        losses = []
        # Every rank must take as many steps, so go by the usual number of choices.
        choices = s.batch * (_CALLS_A_HAND + _CARDS_A_HAND * s.cards)
        for _ in range(math.ceil(choices * s.epochs / s.minibatch)):
            inputs, legal, moves, holds, could_hold = self.lessons.sample(s.minibatch, rng)
            logits, beliefs = self.machine.run(self.policy.network, inputs)
            loss = nn.functional.cross_entropy(masked(logits, legal), moves)
            side_loss = belief_loss(beliefs, {"holds": holds, "could_hold": could_hold})
            self.policy.learn(loss + 0.3 * side_loss, rate)
            losses.append(loss.item())
        return s.batch * self.machine.ranks, {"loss": float(np.mean(losses))} | self._examine()

    def _watch_teacher(self, hands: int, rng: Rng) -> None:
        teacher, state = MonteCarlo(self.settings.teacher), varied_hands(hands, rng)
        held_out = np.arange(hands) < math.ceil(hands * self.settings.held_out)
        while not state.finished.all():
            view = seat_view(state, state.turn)
            moves = pick(view.legal, rng)
            taught = (view.contract < 0) | (rng.random(hands) < self.settings.cards)
            if (choice := taught & (view.legal.sum(1) > 1)).any():
                view = view.take(choice)
                moves[choice] = teacher.choose(view, rng)
                arrays = (
                    view.legal,
                    moves[choice],
                    *belief_targets(state.take(choice), view).values(),
                )
                inputs = self.machine.inputs(encode(self.policy.network, view))
                examples = inputs, *map(self.machine.tensor, arrays)
                for memory, rows in ((self.lessons, ~held_out), (self.exam, held_out)):
                    memory.add(
                        tuple(part[torch.from_numpy(rows[choice])] for part in examples), rng
                    )
            state = play.step(state, moves)

    @torch.no_grad()
    def _examine(self) -> dict[str, float]:
        inputs, legal, moves = (column[: self.exam.seen] for column in self.exam.columns[:3])
        logits = torch.cat(
            [self.machine.run(self.policy.network, part)[0] for part in torch.split(inputs, 512)]
        )
        right: Tensor = (masked(logits, legal).argmax(1) == moves).float()
        kinds = {"card": right[moves < FIRST_CALL], "trump": right[moves >= FIRST_CALL]}
        return {f"held-out {k} accuracy": v.mean().item() for k, v in kinds.items() if len(v)}

    def state_dict(self) -> dict[str, Any]:
        return {}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        """A resumed run gathers new lessons."""
