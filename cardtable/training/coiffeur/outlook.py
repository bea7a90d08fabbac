"""Fitted value iteration, the second stage of Coiffeur's training. No cards are played.

Each team must play every row of the score sheet once. The stage learns the outlook: the lead that
the rows still open will bring the team of the forehand, who is asked first and may pass. The first
stage's network says how many points a hand takes in each row.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.coiffeur.features import MOST_ROWS, TURNS
from cardtable.games.jass.coiffeur.rules.moves import CALLED, CHOICES, ROW
from cardtable.games.jass.deals import shuffled_hands
from cardtable.training.coiffeur.network import FACTORS, RowNetwork
from cardtable.training.learner import Learner
from cardtable.training.stage import Count, Measurements, Share, Stage, Work

_IMPOSSIBLE = -1e6
_DEALS = 512
"""A batch draws its hands from so many deals."""


@dataclass(frozen=True)
class Settings:
    """`batch` counts the score sheets of each process."""

    sheets: Work
    batch: Count = 25_600
    minibatch: Count = 256
    hands: Count = 48
    """So many hands are tried on each sheet."""
    lr: Share = 4e-3


def random_sheets(count: int, rng: Rng) -> tuple[Array, Array]:
    """Return random open rows as [sheet, team, row], and which sheets have ten rows."""
    size = rng.choice(list(CHOICES), count)
    middle = rng.uniform(0, size + 1) + rng.normal(0, 1.5, (2, count))
    counts = middle.astype(int).clip(0, size).T
    counts[counts.sum(1) == 0, rng.integers(2)] = 1
    sort_keys = rng.random((count, 2, MOST_ROWS)) + (size[:, None, None] < FACTORS)
    return sort_keys.argsort(2).argsort(2) < counts[..., None], size == MOST_ROWS


def turn_values(forehands: Tensor, others: Tensor) -> Tensor:
    """Return the forehand team's lead as [sheet, passes so far], if seats pass when that pays.

    The arguments are each team's lead from its best row, as [sheet, hand]. That is _IMPOSSIBLE if
    the team has no row left.
    """
    full, others_full = (each[:, :1] <= _IMPOSSIBLE / 2 for each in (forehands, others))

    def asked(turn: Tensor, passing: Tensor) -> Tensor:
        best = torch.where(turn, forehands.maximum(passing), (-others).minimum(passing))
        return best.mean(1, keepdim=True)

    forced = torch.where(full, -others, forehands).mean(1, keepdim=True)
    values, alone = [forced], full | others_full
    for passes in reversed(range(TURNS - 1)):
        value = asked(torch.where(alone, others_full, passes % 2 == 0), values[0])
        values.insert(0, torch.where(alone & (passes >= 2), forced, value))
    return torch.cat(values, 1)


class ValueIteration(Stage):
    """This stage fits the outlook on random sheets, with the first stage's points as rewards."""

    def __init__(self, network: RowNetwork, outlook: Learner, settings: Settings) -> None:
        super().__init__(settings, outlook.device, per_rank=True)
        self.network, self.outlook, self.settings = network, outlook, settings

    @torch.no_grad()
    def _rewards(self, rng: Rng) -> Tensor:
        """Return the multiplied points of each row's best call, as [kind of sheet, hand, row]."""
        hands = self.device.tensor(unpack(shuffled_hands(_DEALS, rng).ravel())).float()
        points = self.network.points(hands)[0].cpu().numpy()
        rewards = np.zeros((len(CHOICES), len(hands), MOST_ROWS), np.float32)
        for size, offered in CHOICES.items():
            for row in range(size):
                best = points[:, CALLED[offered & (row == ROW)]].max(1)
                rewards[int(size == MOST_ROWS), :, row] = best * FACTORS[row]
        return self.device.tensor(rewards)

    @torch.no_grad()
    def _targets(self, is_open: Tensor, ten: Tensor, rewards: Tensor) -> Tensor:
        best = []
        for team in (0, 1):
            own, theirs = is_open[:, team], is_open[:, 1 - team]
            after = self.network.outlook.after(own, theirs, ten, torch.full_like(ten, 1 - team))
            best.append((rewards + after.masked_fill(own == 0, _IMPOSSIBLE)[:, None]).amax(2))
        return turn_values(*best)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s, tensor, rewards = self.settings, self.device.tensor, self._rewards(rng)
        for _ in range(max(s.batch // s.minibatch, 1)):
            is_open, ten = (tensor(each).float() for each in random_sheets(s.minibatch, rng))
            hands = tensor(rng.integers(rewards.shape[1], size=(s.minibatch, s.hands)))
            targets = self._targets(is_open, ten[:, None], rewards[ten.long()[:, None], hands])
            values = self.network.outlook(is_open[:, 0], is_open[:, 1], ten[:, None])
            loss = nn.functional.mse_loss(values, targets)
            self.outlook.learn(loss / 100**2, s.lr * self.linear_decay(done) ** 2)
            yield "Bellman error (points)", loss.item() ** 0.5
