"""Love Letter's torch networks: those of neural fictitious self-play (NFSP), and those of search.

NFSP trains a policy and a Q network of the same form. Search also needs beliefs about the rivals'
cards, and a value network. `games/loveletter/computer/` defines their inputs.
"""

from typing import Any

import torch
from torch import Tensor, nn

from cardtable.games.loveletter import features, published
from cardtable.games.loveletter.computer import leaf_values
from cardtable.games.loveletter.rules.cards import (
    BARON,
    CARD,
    FIRST_RETURN,
    GUARD,
    MOVES,
    MOVES_AT_A_RIVAL,
)
from cardtable.training.layers import mixer, mlp

SHARPNESS = 1.8
"""The policy's logits are multiplied by this, to make its early, poor best responses rarer."""
VALUE_PER_LOGIT = 0.007
"""After `lookahead`, one unit of the Q network's output has this value."""
_CARD_PLAYED = CARD[:FIRST_RETURN].tolist()


def _rivals(inputs: Tensor) -> Tensor:
    """Return the rivals' part of the features, as [row, rival, feature]."""
    seats = inputs[:, features.TABLE_WIDTH + features.SEAT_WIDTH :]
    return torch.unflatten(seats, 1, (-1, features.SEAT_WIDTH))


def _counted_logits(seats: Tensor) -> Tensor:
    """Return the log-chances of each rival's card, by the count of the unseen copies alone."""
    return seats[..., features.CHANCE_COLUMNS].float().clamp(min=1e-9).log()


def _by_guess(chances: Tensor) -> Tensor:
    """Return the chances of the cards that a Guard may name."""
    return torch.cat([chances[..., :GUARD], chances[..., GUARD + 1 :]], 2)


class _CardHead(nn.Module):
    """This rates the moves for each card that a rival may hold, and says how likely each card is.

    Most of a move's value hangs on the rivals' cards. Ratings by card can be learnt from the cards
    really held, which leaves little noise, and in play they are averaged under the beliefs.
    """

    _OUTPUTS = 1, 2, 5 * 10, 10 * 10
    """These rate a Guard's hit, a Baron's win and loss, each aimed card by the card that it meets,
    and each card that can be played by the card that the rival holds."""
    _RANGE = 32.0
    """The ratings are scaled by this, because a knock-out is worth about a hundred logits."""

    def __init__(self, seat_width: int) -> None:
        super().__init__()
        self.tells = nn.Linear(seat_width, 10)
        self.ratings = nn.Linear(seat_width, sum(self._OUTPUTS))
        for weights in self.parameters():
            nn.init.zeros_(weights)

    def forward(self, rivals: Tensor, hand: Tensor, chances: Tensor) -> Tensor:
        """Return the mean ratings of the moves that play a card, as [row, move]."""
        ratings = self._RANGE * self.ratings(rivals).float()
        hit, duel, by_target, by_rival = ratings.split(self._OUTPUTS, 2)
        aimed = (by_target.unflatten(2, (5, 10)) * chances[:, :, None]).sum(3)
        guard, priest, baron, prince_and_king = aimed.split((1, 1, 1, 2), 2)
        kept, up_to = (hand - torch.eye(10).to(hand)[BARON]).relu()[:, None], chances.cumsum(2)
        wins, loses = (kept * (up_to - chances)).sum(2), (kept * (1 - up_to)).sum(2)
        baron = baron + (duel * torch.stack([wins, loses], 2)).sum(2, keepdim=True)
        aimed = torch.cat([guard + hit * _by_guess(chances), priest, baron, prince_and_king], 2)
        played = (by_rival.unflatten(2, (10, 10)) * chances[:, :, None]).sum((1, 3))
        plays = nn.functional.pad(aimed.flatten(1), (10, 0))
        return plays + played[:, _CARD_PLAYED[: plays.shape[1]]]


class NfspNetwork(nn.Module):
    """This is a policy or Q network. Shared weights read each rival and rate the moves at it."""

    feature_version = features.VERSION

    def __init__(self, width: int = 256, seat_width: int = 64, by_card: bool = False) -> None:
        super().__init__()
        self.shape = {"width": width, "seat_width": seat_width, "by_card": by_card}
        own = features.TABLE_WIDTH + features.SEAT_WIDTH
        self.read_rival = nn.Linear(features.SEAT_WIDTH, seat_width)
        self.read_table = nn.Linear(own, seat_width)
        self.body = mlp(own + seat_width, width, width)
        self.advise = nn.Linear(width, seat_width)
        self.weigh_rival = nn.Linear(seat_width, seat_width)
        self.rival_head = nn.Linear(seat_width, len(MOVES_AT_A_RIVAL) + 1)
        self.table_head = nn.Linear(width, 10 + 30 + 1)
        self.card_head = _CardHead(seat_width) if by_card else None

    def forward(self, inputs: Tensor, held: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Return logits or advantages as [row, move], and state values as [row, 1].

        The blocks of seats that the table lacks may be cut off `inputs`, which saves time.
        Training may pass the rivals' cards as `held`, [row, rival]. A card head then rates the
        moves for those, and the second output has the logits of the beliefs, as [row, rival, card].
        """
        own, seats = inputs[:, : self.read_table.in_features], _rivals(inputs)
        alive = seats[..., features.ALIVE_COLUMN]
        rivals = (self.read_rival(seats) + self.read_table(own)[:, None]).relu() * alive
        summary = self.body(torch.cat([own, rivals.sum(1)], 1))
        rivals = (self.weigh_rival(rivals) + self.advise(summary)[:, None]).relu()
        aimed, table = self.rival_head(rivals).float(), self.table_head(summary).float()

        # A Guard's guess is rated by its chance, times the value of knocking that rival out.
        guesses = _by_guess(seats[..., features.CHANCE_COLUMNS].float()) * aimed[..., -1:]
        aimed = torch.cat([aimed[..., :9] + guesses, aimed[..., 9:-1]], 2)
        plays, beliefs = torch.cat([table[:, :10], aimed.flatten(1)], 1), _counted_logits(seats)
        if self.card_head:
            beliefs = beliefs + self.card_head.tells(rivals).float()
            chances = beliefs.softmax(2) if held is None else torch.eye(10).to(table)[held]
            hand = own[:, features.HAND_COLUMNS].float()
            plays = plays + self.card_head(rivals, hand, chances * alive)
        put_back = table[:, 20:30, None] + table[:, None, 30:40]
        plays = nn.functional.pad(plays, (0, FIRST_RETURN - plays.shape[1]))
        moves = torch.cat([plays, table[:, 10:20], put_back.flatten(1)], 1)
        return moves, table[:, 40:] if held is None else beliefs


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
        return _counted_logits(seats) + self.head(self.read_rival(seats) + table[:, None]).float()


class PolicyWithBeliefs(nn.Module):
    """This is the exported network: the average policy, and the beliefs that search samples by."""

    feature_version = features.VERSION

    def __init__(self, **shape: Any) -> None:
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
