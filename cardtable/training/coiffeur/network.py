"""The network that chooses which row of Coiffeur's score sheet to play, or to pass.

Each team plays every row once. A row stands for a call (a trump suit, for example), and its points
are multiplied by its factor, from 1 up to 10. The forehand is the seat that is asked first. One
part of the network predicts the points that a hand takes under each call. The other predicts the
outlook: the lead that the rows still open will bring. A move's value combines the two.
"""

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.games.jass.calls import CALL_NAMES, OPENING
from cardtable.games.jass.cards import OBENABE, ORDERS, SUIT_ORDER
from cardtable.games.jass.coiffeur import features
from cardtable.games.jass.coiffeur.features import MOST_ROWS, TURNS
from cardtable.games.jass.coiffeur.rules.moves import CALLED, MOVE_NAMES, PASS, ROW
from cardtable.training.layers import mlp

FACTORS = np.arange(1, MOST_ROWS + 1)
_CALLS = len(CALL_NAMES)
_MEAN_POINTS, _DEVIATION = 120.0, 40.0
"""These are about the mean and the standard deviation of a row's unmultiplied points."""
_MAX_RISK_AVERSION = 0.5
"""A team pays at most so many standard deviations for safety if ahead, or for risk if behind."""


def _mlp(*widths: int) -> nn.Module:
    return mlp(*widths, activation=nn.SiLU)[:-1]


class _WithConstants(nn.Module):
    def register_constants(self, **tables: np.ndarray) -> None:
        """Add tensors that follow the network to its device, and stay out of checkpoints."""
        for name, table in tables.items():
            self.register_buffer(name, torch.tensor(table, dtype=torch.float32), persistent=False)


class PointsNetwork(_WithConstants):
    """This predicts the points of the team that chooses. One small network reads each suit."""

    ranking: Tensor
    roles: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        cards = np.array(ORDERS)[SUIT_ORDER[OPENING]] + 9 * np.arange(4)[:, None]
        ranking = np.eye(36)[cards.ravel()].T
        # A suit is a side suit, trump, or one of four alike under a call without trump.
        calls = np.arange(_CALLS)[:, None]
        roles = np.where(calls < OBENABE, calls == np.arange(4), calls - 2)
        self.register_constants(ranking=ranking, roles=np.eye(_CALLS - 2)[roles])
        self.suit, self.hand = _mlp(9 + _CALLS - 2, width, width), _mlp(width, width, 2)

    def forward(self, hands: Tensor, calls: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Return the mean and the standard deviation as [row, call], or as [row] for `calls`."""
        ranked = (hands @ self.ranking).reshape(-1, _CALLS, 4, 9)
        suits = torch.cat([ranked, self.roles + 0 * ranked[..., :1]], 3)
        if calls is not None:
            suits = suits[torch.arange(len(calls)), calls]
        out = self.hand(self.suit(suits).sum(-2))
        return _MEAN_POINTS + _DEVIATION * out[..., 0], _DEVIATION * out[..., 1].exp()


class OutlookNetwork(_WithConstants):
    """This predicts the lead that the open rows will bring the forehand's team."""

    factors: Tensor
    one_row: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_constants(factors=FACTORS, one_row=np.eye(MOST_ROWS))
        self.body = _mlp(2 * MOST_ROWS + 5, width, width, TURNS)

    def variance(self, open_rows: Tensor) -> Tensor:
        """Return the variance of the lead that these rows will bring."""
        return (open_rows * (_DEVIATION * self.factors) ** 2).sum(-1, keepdim=True)

    def forward(self, forehands: Tensor, others: Tensor, ten: Tensor) -> Tensor:
        """Return the lead as [..., passes so far], from the flags of each team's open rows.

        `ten` flags a sheet of ten rows. With no row open, the lead is 0.
        """
        counts = [each.sum(-1, keepdim=True) for each in (forehands, others)]
        sizes = [*(count / 5 for count in counts), *(count.clamp(max=1) for count in counts)]
        learnt = self.body(torch.cat([forehands, others, ten + 0 * counts[0], *sizes], -1))
        baseline = _MEAN_POINTS * ((forehands - others) * self.factors).sum(-1, keepdim=True)
        return baseline + self.variance(forehands + others).sqrt() * learnt

    def seen_by(self, own: Tensor, theirs: Tensor, ten: Tensor, forehand: Tensor) -> Tensor:
        """Return either team's outlook. `forehand` is 1 where it has the forehand, else 0."""
        swap = (1 - forehand) * (theirs - own)
        return (2 * forehand - 1) * self(own + swap, theirs - swap, ten)

    def after(self, own: Tensor, theirs: Tensor, ten: Tensor, forehand: Tensor) -> Tensor:
        """Return the team's outlook for the next hand if it plays a row, as [sheet, row]."""
        rest = own[:, None] * (1 - self.one_row)
        return self.seen_by(rest, theirs[:, None], ten[:, None], 1 - forehand[:, None])[..., 0]


class RowNetwork(_WithConstants):
    """This is the exported network. `Values` in `coiffeur/computer/network.py` reads it."""

    feature_version = features.VERSION
    calls: Tensor
    rows: Tensor
    passing: Tensor

    def __init__(self, points: int = 64, outlook: int = 96) -> None:
        super().__init__()
        self.shape = {"points": points, "outlook": outlook}
        self.points, self.outlook = PointsNetwork(points), OutlookNetwork(outlook)
        self.register_constants(
            calls=np.arange(_CALLS)[:, None] == CALLED,
            rows=np.arange(MOST_ROWS)[:, None] == ROW,
            passing=np.arange(len(MOVE_NAMES)) == PASS,
        )

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the moves' values as [row, move], the points as [row, call], and the outlook.

        A move's value is its mean lead, less the team's risk aversion times the change that it
        makes to the standard deviation.
        """
        hand, own, theirs, ten, forehand, passes, lead = torch.split(inputs, [*features.WIDTHS], 1)
        outlook, factors = self.outlook, self.outlook.factors @ self.rows
        points, deviation = self.points(hand)
        now = outlook.seen_by(own, theirs, ten, forehand)
        means = factors * (points @ self.calls)
        means = means + outlook.after(own, theirs, ten, forehand) @ self.rows
        means = means + self.passing * (now[:, 1:] * passes[:, :-1]).sum(1, keepdim=True)

        variance = outlook.variance(own + theirs) + 1
        resolved = factors**2 * (_DEVIATION**2 - (deviation @ self.calls) ** 2)
        ahead = features.LEAD_UNIT * lead + (now * passes).sum(1, keepdim=True)
        risk_aversion = (ahead / variance.sqrt()).clamp(-_MAX_RISK_AVERSION, _MAX_RISK_AVERSION)
        risk = (variance - resolved).clamp(min=0).sqrt() - variance.sqrt()
        return means - risk_aversion * risk, points, now[:, 0]
