"""Approximate policy iteration for JassFormer, Schieber's network, in the preset `refine`.

A small rollout policy plays hands, and beside each choice some alternatives, which a value network
scores (see `branches.py`). JassFormer's logits are regressed on those gains, the rollout policy is
distilled from JassFormer, and the value network learns by TD(λ). Search uses the two small
networks.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from cardtable.engine.batch import Rng
from cardtable.games.jass.partnership.human_prior import convention_cost
from cardtable.games.jass.schieber.computer.match_equity import match_at_stake
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.training.buffers import Samples, minibatches
from cardtable.training.learner import Learner
from cardtable.training.logits import centred_squared_error, masked
from cardtable.training.schieber.branches import Branching, Choices, RolloutTree
from cardtable.training.schieber.deals import varied_hands
from cardtable.training.schieber.scripted_seats import ScriptedSeats, draw_roles
from cardtable.training.schieber.selfplay import belief_loss, holders, observe
from cardtable.training.stage import Count, Measurements, Positive, Share, Stage, Weight, Work

_POINTS = 20.0
"""This is about one standard deviation of the gap between two moves' results."""
_WIDE = 2.5
"""The gaps of a call, or of a card with the match at stake, are so many times as wide."""
_TEMPERATURE = 3.0


@dataclass(frozen=True)
class Settings:
    """`batch` counts hands, over all processes."""

    hands: Work
    batch: Count = 1024
    minibatches: Count = 8
    lr: Share = 0.0
    """This is JassFormer's learning rate. At 0 it is frozen, and no alternatives are tried."""
    playout_lr: Share = 2e-3
    value_lr: Share = 2e-3
    final_lr_share: Share = 0.03
    """The learning rates fall linearly to this share of themselves."""
    routine_share: Share = 0.1
    """This share of the choices with no alternative tried is distilled too."""
    reach: Positive = 5.0
    """An alternative's chance to be tried falls by e for so many units of logit below the best."""
    outer_reach: Share = 1.0
    """Outside tricks 4 to 7, where calculation gains most, the reach is this share of itself."""
    width: Work = 0
    layers: Work = 0
    """A JassFormer that is narrower or shallower is first grown to this size."""
    tricks: Count = 2
    td_lambda: Share = 0.6
    logit_points: Positive = 0.7
    """One unit of JassFormer's logits stands for so many points."""
    convention_cost: Weight = 1.0
    """This weighs the charge on a move's gain for leaving the human prior (piKL)."""
    belief_coef: Weight = 0.3
    scripted: Share = 0.3
    careless: Share = 0.4
    """These are the shares of hands with a scripted partner, and with careless rivals."""


class Lookahead(Stage):
    """This stage trains JassFormer, the rollout policy and the value network on each batch."""

    def __init__(
        self, policy: Learner, rollout: Learner, values: Learner, settings: Settings
    ) -> None:
        super().__init__(settings, policy.device)
        self.policy, self.rollout, self.values, self.settings = policy, rollout, values, settings

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s, hands = self.settings, max(self.batch // self.device.ranks, 1)
        branching = Branching(s.reach * (s.lr > 0), s.tricks, s.td_lambda, s.outer_reach)
        tree = RolloutTree(self.rollout.network, self.values.network, self.device, branching)
        seats = ScriptedSeats(draw_roles(hands, s.careless, s.scripted, rng), rng)
        tree.play(varied_hands(hands, rng), seats, rng)
        lr_share = self.linear_decay(done, s.final_lr_share) * min(done / s.batch + 1, 8) / 8

        for batch in minibatches(tree.positions(), 2 * s.minibatches, rng):
            loss, error = self._value_loss(batch)
            self.values.learn(loss, s.value_lr * lr_share)
            yield "value error (points)", error.item()
        for batch in minibatches(self._decisions(tree.choices(), rng), s.minibatches, rng):
            with torch.set_grad_enabled(s.lr > 0):
                logits, beliefs = self.device.forward(self.policy.network, batch["inputs"])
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
        if s.lr:
            gains = gains - s.convention_cost * convention_cost(view)
        holds = holders(state.hands, view)
        arrays = {"holds": holds, "tried": choices.tried[kept], "gains": gains / width[:, None]}
        tensors = {name: self.device.tensor(each).float() for name, each in arrays.items()}
        return observe(self.policy.network, view, self.device) | tensors

    def _regression_loss(self, logits: Tensor, batch: Samples) -> Tensor:
        """Return the mean squared gap between logits and gains, up to a constant in each row."""
        errors = (self.settings.logit_points * logits - batch["gains"]) / _POINTS
        return centred_squared_error(errors, batch["tried"]).sum() / max(len(errors), 1)

    def _value_loss(self, batch: Samples) -> tuple[Tensor, Tensor]:
        """Return the value network's loss, and its root mean square error in points."""
        logits = self.device.forward(self.values.network, batch["inputs"])
        wanted, count = batch["return"], max(len(logits), 1)
        each = binary_cross_entropy_with_logits(logits, wanted, batch["open"], reduction="sum")
        lead = ((logits.sigmoid() - wanted) * batch["lead"]).sum(1).square().sum()
        return (each / 10 + lead / 30**2) / count, (lead / count).sqrt()

    def _distil(self, teacher: Tensor, batch: Samples, lr: float) -> Measurements:
        """Take one step of the rollout policy towards JassFormer's softened logits."""
        student = self.device.forward(self.rollout.network, batch["inputs"])
        wanted, own = (
            masked(logits / _TEMPERATURE, batch["legal"]).log_softmax(1)
            for logits in (teacher, student)
        )
        self.rollout.learn((wanted.exp() * (wanted - own)).sum() / max(len(own), 1), lr)
        yield "playouts' agreement", (wanted.argmax(1) == own.argmax(1)).float().mean().item()
