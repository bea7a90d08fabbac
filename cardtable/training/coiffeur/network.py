"""The network that chooses a row: what a hand will take, and what the open rows are worth."""

from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.games.jass.calls import CALL_NAMES, OPENING
from cardtable.games.jass.cards import OBENABE, ORDERS, SUIT_ORDER
from cardtable.games.jass.coiffeur.computer import features
from cardtable.games.jass.coiffeur.computer.features import MOST_ROWS, TURNS
from cardtable.games.jass.coiffeur.rules.moves import CALLED, MOVE_NAMES, PASS, ROW

FACTORS = np.arange(1, MOST_ROWS + 1)
_CALLS = len(CALL_NAMES)
_USUAL, _SWING = 120.0, 40.0
"""About the mean and the standard deviation of a row's unmultiplied points."""
_MOST_CAUTION = 0.5
"""The most standard deviations that a team gives for safety when ahead, or for risk when behind."""


def _mlp(*widths: int) -> nn.Sequential:
    parts = [part for pair in pairwise(widths) for part in (nn.Linear(*pair), nn.SiLU())]
    return nn.Sequential(*parts[:-1])


class _WithTables(nn.Module):
    def keep(self, **tables: np.ndarray) -> None:
        """As constants, which follow the network to its device and stay out of checkpoints."""
        for name, table in tables.items():
            self.register_buffer(name, torch.tensor(table, dtype=torch.float32), persistent=False)


class Points(_WithTables):
    """The mean and standard deviation of a chooser's points. One small network reads each suit."""

    ranking: Tensor
    roles: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        cards = np.array(ORDERS)[SUIT_ORDER[OPENING]] + 9 * np.arange(4)[:, None]
        # A suit is a side suit, trump, or one of four alike under a call without trump.
        calls = np.arange(_CALLS)[:, None]
        roles = np.where(calls < OBENABE, calls == np.arange(4), calls - 2)
        self.keep(ranking=np.eye(36)[cards.ravel()].T, roles=np.eye(_CALLS - 2)[roles])
        self.suit, self.hand = _mlp(9 + _CALLS - 2, width, width), _mlp(width, width, 2)

    def forward(self, hands: Tensor, calls: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Rows by calls; or by row, under each row's own call."""
        ranked = (hands @ self.ranking).reshape(-1, _CALLS, 4, 9)
        suits = torch.cat([ranked, self.roles + 0 * ranked[..., :1]], 3)
        if calls is not None:
            suits = suits[torch.arange(len(calls)), calls]
        out = self.hand(self.suit(suits).sum(-2))
        return _USUAL + _SWING * out[..., 0], _SWING * out[..., 1].exp()


class Outlook(_WithTables):
    """The lead that the open rows will bring the forehand's team, after each number of passes."""

    factors: Tensor
    one_row: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.keep(factors=FACTORS, one_row=np.eye(MOST_ROWS))
        self.body = _mlp(2 * MOST_ROWS + 5, width, width, TURNS)

    def variance(self, open_rows: Tensor) -> Tensor:
        """Of what these rows will bring."""
        return (open_rows * (_SWING * self.factors) ** 2).sum(-1, keepdim=True)

    def forward(self, forehands: Tensor, others: Tensor, ten: Tensor) -> Tensor:
        """Takes the flags of each team's open rows. With none open, it gives 0."""
        counts = [each.sum(-1, keepdim=True) for each in (forehands, others)]
        sizes = [*(count / 5 for count in counts), *(count.clamp(max=1) for count in counts)]
        learnt = self.body(torch.cat([forehands, others, ten + 0 * counts[0], *sizes], -1))
        usual = _USUAL * ((forehands - others) * self.factors).sum(-1, keepdim=True)
        return usual + self.variance(forehands + others).sqrt() * learnt

    def seen_by(self, own: Tensor, theirs: Tensor, ten: Tensor, forehand: Tensor) -> Tensor:
        """For either team: `forehand` is 1 where it has the forehand, and 0 elsewhere."""
        swap = (1 - forehand) * (theirs - own)
        return (2 * forehand - 1) * self(own + swap, theirs - swap, ten)

    def after(self, own: Tensor, theirs: Tensor, ten: Tensor, forehand: Tensor) -> Tensor:
        """Rows by the sheet's rows: the team's outlook for the next hand, if it plays that one."""
        rest = own[:, None] * (1 - self.one_row)
        return self.seen_by(rest, theirs[:, None], ten[:, None], 1 - forehand[:, None])[..., 0]


class Chooser(_WithTables):
    """Returns the `Values` of `coiffeur/computer/network.py`."""

    feature_version = features.VERSION
    calls: Tensor
    rows: Tensor
    passing: Tensor

    def __init__(self, points: int = 64, outlook: int = 96) -> None:
        super().__init__()
        self.shape = {"points": points, "outlook": outlook}
        self.points, self.outlook = Points(points), Outlook(outlook)
        self.keep(
            calls=np.arange(_CALLS)[:, None] == CALLED,
            rows=np.arange(MOST_ROWS)[:, None] == ROW,
            passing=np.arange(len(MOVE_NAMES)) == PASS,
        )

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """A move's worth is its mean lead, less its standard deviation times the team's caution."""
        hand, own, theirs, ten, forehand, passes, lead = torch.split(inputs, [*features.WIDTHS], 1)
        outlook, factors = self.outlook, self.outlook.factors @ self.rows
        points, deviation = self.points(hand)
        now = outlook.seen_by(own, theirs, ten, forehand)
        means = factors * (points @ self.calls)
        means = means + outlook.after(own, theirs, ten, forehand) @ self.rows
        means = means + self.passing * (now[:, 1:] * passes[:, :-1]).sum(1, keepdim=True)

        variance = outlook.variance(own + theirs) + 1
        settled = factors**2 * (_SWING**2 - (deviation @ self.calls) ** 2)
        ahead = features.LEAD_UNIT * lead + (now * passes).sum(1, keepdim=True)
        caution = (ahead / variance.sqrt()).clamp(-_MOST_CAUTION, _MOST_CAUTION)
        risk = (variance - settled).clamp(min=0).sqrt() - variance.sqrt()
        return means - caution * risk, points, now[:, 0]
