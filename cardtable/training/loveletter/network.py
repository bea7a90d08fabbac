"""Love Letter's torch networks: those of neural fictitious self-play (NFSP), and those of search.

NFSP trains a policy and a Q network of the same form. Search also needs beliefs about the rivals'
cards, and a value network. `games/loveletter/computer/` defines their inputs.
"""

import torch
from torch import Tensor, nn

from cardtable.games.loveletter import features, published
from cardtable.games.loveletter.computer import leaf_values
from cardtable.games.loveletter.rules.cards import MAX_PLAYERS, MOVES, MOVES_AT_A_RIVAL
from cardtable.training.layers import mixer, mlp

SHARPNESS = 1.8
"""The policy's logits are multiplied by this, to make its early, poor best responses rarer."""


def _rivals(inputs: Tensor) -> Tensor:
    """Return the rivals' part of the features, as [row, rival, feature]."""
    seats = inputs[:, features.TABLE_WIDTH + features.SEAT_WIDTH :]
    return seats.reshape(-1, MAX_PLAYERS - 1, features.SEAT_WIDTH)


class NfspNetwork(nn.Module):
    """This is a policy or Q network. Shared weights read each rival and rate the moves at it."""

    feature_version = features.VERSION

    def __init__(self, width: int = 256, seat_width: int = 64) -> None:
        super().__init__()
        self.shape = {"width": width, "seat_width": seat_width}
        own = features.TABLE_WIDTH + features.SEAT_WIDTH
        self.read_rival = nn.Linear(features.SEAT_WIDTH, seat_width)
        self.read_table = nn.Linear(own, seat_width)
        self.body = mlp(own + seat_width, width, width)
        self.advise = nn.Linear(width, seat_width)
        self.weigh_rival = nn.Linear(seat_width, seat_width)
        self.rival_head = nn.Linear(seat_width, len(MOVES_AT_A_RIVAL) + 1)
        self.table_head = nn.Linear(width, 10 + 30 + 1)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Return logits or advantages as [row, move], and state values as [row, 1]."""
        own, seats = inputs[:, : self.read_table.in_features], _rivals(inputs)
        rivals = (self.read_rival(seats) + self.read_table(own)[:, None]).relu()
        rivals = rivals * seats[..., features.ALIVE_COLUMN]
        summary = self.body(torch.cat([own, rivals.sum(1)], 1))
        rivals = (self.weigh_rival(rivals) + self.advise(summary)[:, None]).relu()
        aimed, table = self.rival_head(rivals).float(), self.table_head(summary).float()

        # A Guard's guess is rated by its chance, times the value of knocking that rival out.
        chances = seats[..., features.CHANCE_COLUMNS].float()
        guesses = torch.cat([chances[..., :1], chances[..., 2:]], 2) * aimed[..., -1:]
        aimed = torch.cat([aimed[..., :9] + guesses, aimed[..., 9:-1]], 2)
        put_back = table[:, 20:30, None] + table[:, None, 30:40]
        moves = [table[:, :10], aimed.flatten(1), table[:, 10:20], put_back.flatten(1)]
        return torch.cat(moves, 1), table[:, 40:]


class Beliefs(nn.Module):
    """This predicts each rival's card: the count of unseen copies, corrected by how it played."""

    def __init__(self) -> None:
        super().__init__()
        self.read_rival = nn.Linear(features.SEAT_WIDTH, 64)
        self.read_table = nn.Linear(features.TABLE_WIDTH, 64)
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 10))

    def forward(self, inputs: Tensor) -> Tensor:
        """Return logits as [row, rival, card]."""
        table, seats = self.read_table(inputs[:, : features.TABLE_WIDTH]), _rivals(inputs)
        counted = seats[..., features.CHANCE_COLUMNS].float().clamp(min=1e-9).log()
        return counted + self.head(self.read_rival(seats) + table[:, None]).float()


class PolicyWithBeliefs(nn.Module):
    """This is the exported network: the average policy, and the beliefs that search samples by."""

    feature_version = features.VERSION

    def __init__(self, **shape: int) -> None:
        super().__init__()
        self.policy, self.beliefs = NfspNetwork(**shape), Beliefs()
        self.shape = self.policy.shape

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Return sharpened logits as [row, move], and beliefs as [row, rival, card]."""
        return SHARPNESS * self.policy(inputs)[0], self.beliefs(inputs)


class ValueNetwork(nn.Module):
    """This values a round for each of its seats. It reads every seat's card."""

    feature_version, input_width = leaf_values.VERSION, leaf_values.WIDTH

    def __init__(self, width: int = 96, hidden: int = 128, blocks: int = 3) -> None:
        super().__init__()
        self.shape = {"width": width, "hidden": hidden, "blocks": blocks}
        self.body, self.head = mixer(leaf_values.WIDTH, **self.shape), nn.Linear(width, 2)

    def forward(self, inputs: Tensor) -> Tensor:
        """Return the logit of winning the round and its value for the match, as [row, seat, 2]."""
        return self.head(self.body(inputs)).float()


class PublishedNfsp(nn.Module):
    """This is the published player's network: a perceptron with dropout, and no beliefs."""

    feature_version = published.VERSION

    def __init__(self, dropout: float = 0.5) -> None:
        super().__init__()
        self.shape = {"dropout": dropout}
        self.body = nn.Sequential()
        for inputs, outputs in ((published.WIDTH, 512), (512, 512), (512, 256)):
            self.body.extend([nn.Linear(inputs, outputs), nn.ReLU(), nn.Dropout(dropout)])
        self.head = nn.Linear(256, len(MOVES) + 1)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Return logits or advantages as [row, move], and state values as [row, 1]."""
        outputs = self.head(self.body(inputs)).float()
        return outputs[:, :-1], outputs[:, -1:]
