"""Policy iteration by lookahead: JassFormer learns what its alternatives would have brought."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from cardtable.engine.batch import Rng
from cardtable.games.jass.partnership.human_prior import convention_cost
from cardtable.games.jass.schieber.computer.match_equity import match_at_stake
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.training.bounds import Count, Positive, Share, Weight, Work
from cardtable.training.buffers import Samples, minibatches
from cardtable.training.learner import Learner
from cardtable.training.machine import masked, spread
from cardtable.training.run import Measurements, Stage
from cardtable.training.schieber.branches import Branching, Choices, Tree
from cardtable.training.schieber.company import Company, seating
from cardtable.training.schieber.selfplay import belief_loss, holders, observe
from cardtable.training.schieber.tables import varied_hands

_POINTS = 20.0
"""About one standard deviation of the gap between two lines."""
_WIDE = 2.5
"""The gaps of a call, or of a card with the match at stake, are so many times as wide."""
_TEMPERATURE = 3.0


@dataclass(frozen=True)
class Settings:
    """`batch` counts hands, over all ranks."""

    hands: Work
    batch: Count = 1024
    minibatches: Count = 8
    lr: Share = 0.0
    """JassFormer's. At 0 it is frozen, and no alternatives are tried."""
    playout_lr: Share = 2e-3
    value_lr: Share = 2e-3
    final_lr_share: Share = 0.03
    """The learning rates fall linearly to this share of themselves."""
    routine_share: Share = 0.1
    """Of the choices without an alternative tried: the share that is distilled too."""
    reach: Positive = 5.0
    """An alternative's chance to be tried falls by e for so many units of logit below the best."""
    tricks: Count = 2
    td_lambda: Share = 0.6
    logit_points: Positive = 0.7
    """What one unit of JassFormer's logits stands for."""
    convention_cost: Weight = 1.0
    """The weight of the habits beside a move's gain (piKL)."""
    belief_coef: Weight = 0.3
    scripted: Share = 0.3
    careless: Share = 0.4


class Lookahead(Stage):
    """The playout policy plays, and is distilled from JassFormer; the values follow by TD(λ)."""

    def __init__(
        self, policy: Learner, playouts: Learner, values: Learner, settings: Settings
    ) -> None:
        super().__init__(settings, policy.machine)
        self.policy, self.playouts, self.values, self.settings = policy, playouts, values, settings

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s, hands = self.settings, max(self.batch // self.machine.ranks, 1)
        branching = Branching(s.reach * (s.lr > 0), s.tricks, s.td_lambda)
        tree = Tree(self.playouts.network, self.values.network, self.machine, branching)
        company = Company(seating(hands, s.careless, s.scripted, rng), rng)
        tree.grow(varied_hands(hands, rng), company, rng)
        lr_share = (1 - done / self.total * (1 - s.final_lr_share)) * min(done / s.batch + 1, 8) / 8

        for batch in minibatches(tree.positions(), 2 * s.minibatches, rng):
            loss, error = self._value_loss(batch)
            self.values.learn(loss, s.value_lr * lr_share)
            yield "value error (points)", error.item()
        for batch in minibatches(self._decisions(tree.choices(), rng), s.minibatches, rng):
            with torch.set_grad_enabled(s.lr > 0):
                logits, beliefs = self.machine.run(self.policy.network, batch["inputs"])
            if s.lr:
                error, belief = self._regression_loss(logits, batch), belief_loss(beliefs, batch)
                self.policy.learn(error + s.belief_coef * belief, s.lr * lr_share)
                yield from (("gain error", error.item()), ("belief loss", belief.item()))
            yield from self._distil(logits.detach(), batch, s.playout_lr * lr_share)

    def _decisions(self, choices: Choices, rng: Rng) -> Samples:
        s = self.settings
        kept = (choices.tried.sum(1) > 1) | (rng.random(len(choices.state)) < s.routine_share)
        state = choices.state.take(kept)
        view = seat_view(state, state.turn)
        gains = choices.gains[kept]
        width = np.where((view.contract < 0) | match_at_stake(view), _WIDE, 1)
        arrays = {
            "holds": holders(state.hands, view),
            "tried": choices.tried[kept],
            "gains": (gains - s.convention_cost * convention_cost(view) if s.lr else gains)
            / width[:, None],
        }
        tensors = {name: self.machine.tensor(each).float() for name, each in arrays.items()}
        return observe(self.policy.network, view, self.machine) | tensors

    def _regression_loss(self, logits: Tensor, batch: Samples) -> Tensor:
        """The variance, over a choice's tried moves, of the gap between logit and gain."""
        misses = (self.settings.logit_points * logits - batch["gains"]) / _POINTS
        return spread(misses, batch["tried"]).sum() / max(len(misses), 1)

    def _value_loss(self, batch: Samples) -> tuple[Tensor, Tensor]:
        logits, count = self.machine.run(self.values.network, batch["inputs"]), len(batch["open"])
        each = binary_cross_entropy_with_logits(
            logits, batch["return"], batch["open"], reduction="sum"
        )
        lead = ((logits.sigmoid() - batch["return"]) * batch["lead"]).sum(1).square().sum()
        return (each / 10 + lead / 30**2) / max(count, 1), (lead / max(count, 1)).sqrt()

    def _distil(self, teacher: Tensor, batch: Samples, lr: float) -> Measurements:
        student = self.machine.run(self.playouts.network, batch["inputs"])
        wanted, own = (
            masked(logits / _TEMPERATURE, batch["legal"]).log_softmax(1)
            for logits in (teacher, student)
        )
        self.playouts.learn((wanted.exp() * (wanted - own)).sum() / max(len(own), 1), lr)
        yield "playouts' agreement", (wanted.argmax(1) == own.argmax(1)).float().mean().item()
