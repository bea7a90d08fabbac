"""Love Letter's stage `balance`: responses that pay for what they tell of the card that is kept.

Where moves are of nearly equal value, a Q network's small errors choose among them. Those errors
differ from hand to hand, so a rival who knows the network can read its card from its move. Here the
policy is asked about every hand that a seat may have, which gives that reading exactly. A move is
charged for the logarithm of its tell, and the policy follows by mirror descent. This is the
Blahut-Arimoto algorithm, and poker players call its result a balanced range.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.features import SEAT_WIDTH, TABLE_WIDTH
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import CARD, OFFSET
from cardtable.games.loveletter.rules.state import State
from cardtable.training.learner import Learner
from cardtable.training.logits import masked, sample_moves
from cardtable.training.loveletter.network import SHARPNESS, VALUE_PER_LOGIT
from cardtable.training.loveletter.ranges import after_moves, possible_hands
from cardtable.training.nfsp import Environment, draw_environment
from cardtable.training.stage import Count, Measurements, Positive, Share, Stage, Weight, Work

_LOSES_THE_CARD = (
    np.isin(CARD, (cards.NO_CARD, cards.CHANCELLOR))
    | (CARD == cards.KING) & (OFFSET > 0)
    | (CARD == cards.PRINCE) & (OFFSET == 0)
)
"""After these moves the card kept is gone or mixed with others, so a tell costs nothing."""


@dataclass(frozen=True)
class Settings:
    """Each `batch` of rounds makes one gradient step. A round's win has the value 1."""

    rounds: Work
    batch: Count = 16
    lr: Share = 6e-4
    temperature: Positive = VALUE_PER_LOGIT / SHARPNESS
    price: Weight = 0.02
    """A nat of information about the card kept costs this much value."""
    multiway: Count = 64
    """Each step also has so many rounds at a larger table, where the price is 0."""


class Balance(Stage):
    """This stage trains `policy` against the values of a frozen Q network."""

    def __init__(
        self, policy: Learner, q: nn.Module, envs: Sequence[Environment], settings: Settings
    ) -> None:
        super().__init__(settings, policy.device)
        self.policy, self.q, self.settings = policy, q, settings
        self.heads_up = [env for env in envs if env.game.players == 2]
        self.multiway = [env for env in envs if env.game.players > 2]

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        heads_up, told = self._heads_up_loss(draw_environment(self.heads_up, rng), rng)
        multiway = self._multiway_loss(draw_environment(self.multiway, rng), rng)
        self.policy.learn(heads_up + multiway, self.settings.lr * self.linear_decay(done))
        yield "nats told", told
        yield "heads-up loss", heads_up.item()
        yield "multiway loss", multiway.item()

    def _rate(self, env: Environment, state: State) -> tuple[Array, Tensor, Tensor, Tensor]:
        """Return the moves that any row allows, and for those: which it does, log π, and Q."""
        device, view = self.device, cast(LoveLetter, env.game).view(state, state.turn)
        allowed = undominated(view)
        moves = np.flatnonzero(allowed.any(0))
        legal = device.tensor(allowed[:, moves])
        inputs = device.inputs(env.encode(view)[:, : TABLE_WIDTH + state.players * SEAT_WIDTH])
        logits = SHARPNESS * device.forward(self.policy.network, inputs)[0][:, moves]
        with torch.no_grad():
            values = VALUE_PER_LOGIT * device.forward(self.q, inputs)[0][:, moves]
        return moves, legal, masked(logits, legal).log_softmax(1), values

    def _multiway_loss(self, env: Environment, rng: Rng) -> Tensor:
        """Play a batch, and return the policy's mean cross-entropy to the softmax of Q."""
        state, errors = env.deal(self.settings.multiway, rng), []
        while len(state):
            moves, legal, log_policy, values = self._rate(env, state)
            response = masked(values / self.settings.temperature, legal).softmax(1)
            errors.append(cross_entropy(log_policy, response, reduction="none"))
            state = env.game.step(state, moves[sample_moves(log_policy.detach(), rng)])
            state = state.take(~state.finished)
        return torch.cat(errors).mean()

    def _heads_up_loss(self, env: Environment, rng: Rng) -> tuple[Tensor, float]:
        """Play a batch. Return the mean loss of a decision, and the nats that its move told."""
        device, s = self.device, self.settings
        state, errors = env.deal(s.batch, rng), []
        nats: list[float] = []
        ranges = np.ones((s.batch, 2, 10))
        while len(state):
            hands = possible_hands(state, env.game.view(state, state.turn), ranges)
            moves, legal, log_policy, values = self._rate(env, hands.state)
            # The floor lets a move that is never made come back as a bluff.
            now = masked(log_policy.detach().clamp(min=-20), legal)
            tells = hands.tells(moves, now.double().exp().cpu().numpy())
            # After the last move nobody can use a tell.
            prices = s.price * (hands.state.pile_size[:, None] > 0) * ~_LOSES_THE_CARD[moves]
            values -= device.tensor(prices * np.log(tells.clip(1e-12))).float()
            step = device.tensor(1 / (s.temperature + prices.max(1, keepdims=True))).float()
            response = masked(now + step * (values - s.temperature * now), legal).softmax(1)
            by_hand = cross_entropy(log_policy, response, reduction="none")
            errors.append(by_hand * device.tensor(hands.chances).float())

            chosen = sample_moves(now[hands.real], rng)
            told = tells[np.arange(len(tells)), chosen[hands.rows]]
            nats.extend(np.log(told[hands.real]))
            ranges = after_moves(ranges, state, hands, moves[chosen], told)
            state = env.game.step(state, moves[chosen])
            ranges, state = ranges[~state.finished], state.take(~state.finished)
        return torch.cat(errors).sum() / len(nats), float(np.mean(nats))
