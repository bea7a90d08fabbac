"""Watkins's Q(λ) (Watkins, 1989) by self-play, the stage that trains Differenzler's network.

A seat predicts its card points, and its score, a cost, is the distance from that goal. Its need is
the goal less what it has taken. What a card leads to doesn't depend on the goal, so each hand is
also learnt for other goals, as in hindsight experience replay (Andrychowicz et al., 2017).
"""

import copy
import math
from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng, pick, seats_from
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.differenzler import features as f
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.rules import play
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.games.jass.differenzler.rules.state import State, View
from cardtable.players.network import softmax
from cardtable.training.buffers import Samples, joined, minibatches, select
from cardtable.training.differenzler.network import QNetwork
from cardtable.training.learner import Learner
from cardtable.training.logits import masked
from cardtable.training.stage import Count, Measurements, Positive, Share, Stage, Weight, Work

_TURNS = 9
"""A seat chooses a prediction and eight cards. Its last card is forced."""
_NEAR_GOALS, _FAR_GOALS, _GOAL_SPREAD = 21, 2, 12
_WARM_UP_HANDS = 8_000


@dataclass(frozen=True)
class Settings:
    """`batch` counts the hands of each process, each of which gives 36 decisions."""

    hands: Work
    batch: Count = 1024
    minibatches: Count = 36
    lr: Share = 1.5e-3
    final_lr_share: Share = 0.01
    td_lambda: Share = 0.6
    temperature: Positive = 0.3
    """This is the temperature of Boltzmann exploration, in points of the score."""
    epsilon: Share = 0.04
    """This share of the cards is played at random."""
    belief_coef: Weight = 2.0
    polyak: Share = 0.04
    """After each batch, the averaged network that makes the predictions moves by this share.

    With the latest network all seats would predict too much and then too little, in a cycle.
    """


def returns(best: Tensor, own: Tensor, scores: Tensor, td_lambda: float) -> Tensor:
    """Return Q(λ) targets as [turn, seat, goal], from the costs of the best and the made move."""
    targets = [scores]
    for turn in range(len(best) - 1, 0, -1):
        greedy = own[turn] <= best[turn]
        targets.append(best[turn] + td_lambda * greedy * (targets[-1] - own[turn]))
    return torch.stack(targets[::-1])


def _goals(predictions: Array, rng: Rng) -> Array:
    """Return the goals to learn as [row, goal]: the real one, then near ones, then random ones."""
    near = predictions[:, None] + rng.normal(0, _GOAL_SPREAD, (len(predictions), _NEAR_GOALS))
    far = rng.integers(ALL_POINTS + 1, size=(len(predictions), _FAR_GOALS))
    goals = np.column_stack([f.goal(predictions), near.round(), far])
    return goals.clip(f.AS_FEW_AS_POSSIBLE, ALL_POINTS).astype(np.float32)


class QLearning(Stage):
    """This stage plays a batch under every rule set, and learns each decision once."""

    def __init__(self, learner: Learner, settings: Settings) -> None:
        super().__init__(settings, learner.device, per_rank=True)
        self.learner, self.settings = learner, settings
        self.network = cast(QNetwork, learner.network)
        self.averaged = self.checkpointed = copy.deepcopy(self.network).requires_grad_(False)
        self.games = [Differenzler(name, None, {}) for name in Differenzler.rule_sets]

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        deals = [game.deal(math.ceil(s.batch / len(self.games)), rng) for game in self.games]
        samples, ends = self._play(State.joined(deals), rng)
        yield "secret score", float(ends.score[ends.secret].mean())
        yield "open score", float(ends.score[~ends.secret].mean())
        lr = s.lr * min((done + self.batch) / _WARM_UP_HANDS, 1)
        lr *= self.linear_decay(done, s.final_lr_share)
        for batch in minibatches(samples, s.minibatches, rng):
            q_loss, trick_loss, belief_loss = self._losses(batch)
            self.learner.learn(0.05 * q_loss + trick_loss + s.belief_coef * belief_loss, lr)
            yield from (("Q loss", q_loss.item()), ("belief loss", belief_loss.item()))
        step = max(s.polyak, 5 / (5 + done / self.batch))
        for slow, fast in zip(self.averaged.parameters(), self.network.parameters(), strict=True):
            slow.lerp_(fast.detach(), step)

    def _losses(self, batch: Samples) -> tuple[Tensor, Tensor, Tensor]:
        """Return the losses of the Q values, of who takes the trick, and of the beliefs."""
        network, slots, took = self.network, batch["slot"], batch["took"]
        suits = network.encode_suits(batch["inputs"])
        hidden = network.encode_slots(suits, torch.arange(len(took), device=took.device), slots)
        takes, costs = network.outcomes(hidden, slots, batch["needs"])
        errors = torch.where(took[:, None], costs[:, 1], costs[:, 0]) - batch["target"]
        # With the seats on the middle axis, the softmax is many times faster.
        beliefs = masked(network.beliefs(batch["inputs"], suits).mT, batch["possible"])
        return (
            errors.square().mean(),
            nn.functional.binary_cross_entropy_with_logits(takes, took.float()),
            -(beliefs.log_softmax(1) * batch["holds"]).sum() / batch["holds"].sum(),
        )

    @torch.no_grad()
    def _play(self, state: State, rng: Rng) -> tuple[Samples, State]:
        """Play the hands out. Return samples whose rows run [turn, hand, seat], and the ends."""
        count, tensor = len(state), self.device.tensor
        rows, turns, movers, tricks = np.arange(count), [], [], []
        goals = np.zeros((count, 4, 1 + _NEAR_GOALS + _FAR_GOALS), np.float32)
        for ply in range(4 * _TURNS):
            view = play.seat_view(state, state.turn)
            inputs = torch.from_numpy(f.features(view)).to(self.device.torch_device)
            if ply < 4:
                moves, turn = self._prediction(inputs, rng)
                goals[rows, view.seat] = _goals(moves - PREDICT, rng)
            needs = tensor(goals[rows, view.seat] - f.taken(view)[:, None])
            if ply >= 4:
                moves, turn = self._card(view, inputs, needs, rng)
            else:
                turn["best"] = turn["own"] = needs
            others = rows[:, None], seats_from(view.seat, 4)[:, 1:]
            turn |= {"inputs": inputs[:, : f.TABLE_COLUMNS.stop], "needs": needs}
            turn["possible"] = tensor(unpack(view.possible[others]))
            turn["holds"] = tensor(unpack(state.hands[others]))
            turns.append(turn)
            movers.append(4 * (count * (ply // 4) + rows) + view.seat)
            state = play.step(state, moves)
            if ply % 4 == 3:
                tricks.append(state.tricks)
        while not state.finished.all():
            state = play.step(state, play.seat_view(state, state.turn).legal.argmax(1))

        samples = select(joined(turns), np.concatenate(movers).argsort())
        # A need of 0 earns the bonus, whatever the goal was.
        misses = np.abs(goals - state.card_points[..., None])
        misses[(misses == 0) & ~state.secret[:, None, None]] = play.EXACT_HIT
        scores = tensor(misses).flatten(0, 1)
        best, own = (samples.pop(name).view(_TURNS, 4 * count, -1) for name in ("best", "own"))
        samples["target"] = returns(best, own, scores, self.settings.td_lambda).flatten(0, 1)
        samples["took"] = tensor(np.diff(tricks, axis=0, prepend=0).ravel() > 0)
        return samples, state

    def _explore(self, costs: Array, rng: Rng) -> Array:
        return pick(softmax(-costs / self.settings.temperature), rng)

    def _prediction(self, inputs: Tensor, rng: Rng) -> tuple[Array, Samples]:
        """Choose each row's prediction. Return the moves, and their part of the samples."""
        costs = -self.averaged(inputs)[0][:, PREDICT:].cpu().numpy()
        empty = inputs.new_zeros(len(inputs), f.SLOT_WIDTH)
        return PREDICT + self._explore(costs, rng), {"slot": empty}

    def _card(self, view: View, inputs: Tensor, needs: Tensor, rng: Rng) -> tuple[Array, Samples]:
        """Choose each row's card. Return the moves, and their part of the samples."""
        network, tensor, legal = self.network, self.device.tensor, view.legal[:, :PREDICT]
        every_slot = inputs[:, f.SLOT_COLUMNS].view(len(view), 9, -1)
        rows, places = every_slot[..., f.CARD].nonzero(as_tuple=True)
        slots = every_slot[rows, places]
        hidden = network.encode_slots(network.encode_suits(inputs), rows, slots)
        costs = network.costs(hidden, slots, needs[rows])
        by_card = np.full(legal.shape, np.inf, np.float32)
        by_card[legal] = costs[:, 0].cpu().numpy()
        at_random = rng.random(len(view)) < self.settings.epsilon
        moves = np.where(at_random, pick(legal, rng), self._explore(by_card, rng))
        chosen = tensor(legal.cumsum().reshape(legal.shape)[np.arange(len(view)), moves] - 1)
        table = costs.new_full((len(view), 9, needs.shape[1]), torch.inf)
        table[rows, places] = costs
        return moves, {"slot": slots[chosen], "best": table.amin(1), "own": costs[chosen]}
