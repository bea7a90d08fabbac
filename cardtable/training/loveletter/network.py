"""The Love Letter networks. Those of NFSP return a number for each move and for the position."""

import torch
from torch import Tensor, nn

from cardtable.games.loveletter.computer import features, leaf_values, published
from cardtable.games.loveletter.rules.cards import MAX_PLAYERS, MOVES, MOVES_AT_A_RIVAL
from cardtable.training.mixer import mixer

SHARPNESS = 1.8
"""The average policy still holds its early, poor best responses. This makes them rarer."""


def _rivals(inputs: Tensor) -> Tensor:
    seats = inputs[:, features.TABLE_WIDTH + features.SEAT_WIDTH :]
    return seats.reshape(-1, MAX_PLAYERS - 1, features.SEAT_WIDTH)


class Courtier(nn.Module):
    """NFSP's policy or Q network. One set of weights reads each rival and rates the moves at it."""

    feature_version = features.VERSION

    def __init__(self, width: int = 256, seat_width: int = 64) -> None:
        super().__init__()
        self.shape = {"width": width, "seat_width": seat_width}
        own = features.TABLE_WIDTH + features.SEAT_WIDTH
        self.read_rival = nn.Linear(features.SEAT_WIDTH, seat_width)
        self.read_table = nn.Linear(own, seat_width)
        self.body = nn.Sequential(
            nn.Linear(own + seat_width, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.advise = nn.Linear(width, seat_width)
        self.weigh_rival = nn.Linear(seat_width, seat_width)
        self.rival_head = nn.Linear(seat_width, len(MOVES_AT_A_RIVAL) + 1)
        self.table_head = nn.Linear(width, 10 + 30 + 1)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Rows by moves of logits or advantages, and a column of state values."""
        own, seats = inputs[:, : self.read_table.in_features], _rivals(inputs)
        rivals = (self.read_rival(seats) + self.read_table(own)[:, None]).relu()
        rivals = rivals * seats[..., features.ALIVE_COLUMN]
        summary = self.body(torch.cat([own, rivals.sum(1)], 1))
        rivals = (self.weigh_rival(rivals) + self.advise(summary)[:, None]).relu()
        aimed, table = self.rival_head(rivals).float(), self.table_head(summary).float()

        # A guess is worth about its chance, times what the rival's fall is worth.
        chances = seats[..., features.CHANCE_COLUMNS].float()
        guesses = torch.cat([chances[..., :1], chances[..., 2:]], 2) * aimed[..., -1:]
        aimed = torch.cat([aimed[..., :9] + guesses, aimed[..., 9:-1]], 2)
        returns = table[:, 20:30, None] + table[:, None, 30:40]
        moves = [table[:, :10], aimed.flatten(1), table[:, 10:20], returns.flatten(1)]
        return torch.cat(moves, 1), table[:, 40:]


class Beliefs(nn.Module):
    """For each rival, the logits of its card: the count of unseen copies, bent by how it played."""

    def __init__(self) -> None:
        super().__init__()
        self.read_rival = nn.Linear(features.SEAT_WIDTH, 64)
        self.read_table = nn.Linear(features.TABLE_WIDTH, 64)
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 10))

    def forward(self, inputs: Tensor) -> Tensor:
        """Rows by rivals by cards."""
        table, seats = self.read_table(inputs[:, : features.TABLE_WIDTH]), _rivals(inputs)
        counted = seats[..., features.CHANCE_COLUMNS].float().clamp(min=1e-9).log()
        return counted + self.head(self.read_rival(seats) + table[:, None]).float()


class Court(nn.Module):
    """What ships: the average policy's logits, and the beliefs that search deals by."""

    feature_version = features.VERSION

    def __init__(self, **shape: int) -> None:
        super().__init__()
        self.policy, self.beliefs = Courtier(**shape), Beliefs()
        self.shape = self.policy.shape

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Rows by moves, sharpened, and rows by rivals by cards."""
        return SHARPNESS * self.policy(inputs)[0], self.beliefs(inputs)


class ValueNetwork(nn.Module):
    """Values an imagined round for each of its seats."""

    feature_version, input_width = leaf_values.VERSION, leaf_values.WIDTH

    def __init__(self, width: int = 96, hidden: int = 128, blocks: int = 3) -> None:
        super().__init__()
        self.shape = {"width": width, "hidden": hidden, "blocks": blocks}
        self.body, self.head = mixer(leaf_values.WIDTH, **self.shape), nn.Linear(width, 2)

    def forward(self, inputs: Tensor) -> Tensor:
        """Rows by seats by what `leaf_values.leaf_values` reads."""
        return self.head(self.body(inputs)).float()


class PublishedNfsp(nn.Module):
    """A plain perceptron with dropout, and no beliefs."""

    feature_version = published.VERSION

    def __init__(self, dropout: float = 0.5) -> None:
        super().__init__()
        self.shape = {"dropout": dropout}
        self.body = nn.Sequential()
        for inputs, outputs in ((published.WIDTH, 512), (512, 512), (512, 256)):
            self.body.extend([nn.Linear(inputs, outputs), nn.ReLU(), nn.Dropout(dropout)])
        self.head = nn.Linear(256, len(MOVES) + 1)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Answers as Courtier does."""
        outputs = self.head(self.body(inputs)).float()
        return outputs[:, :-1], outputs[:, -1:]
