"""A Q network that values each card for every number of points that a seat may still need."""

from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.games.jass.cards import ORDERS
from cardtable.games.jass.differenzler.computer import features as f
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT

_NEEDS = np.arange(f.AS_FEW_AS_POSSIBLE, ALL_POINTS + 1)
_KNOTS = np.array([*range(f.AS_FEW_AS_POSSIBLE, 37), *range(37, ALL_POINTS + 1, 4)])
"""Small needs can be met exactly, so each has its own output. Larger ones are interpolated."""
_CERTAIN = 30.0


def _layers(*widths: int) -> nn.Sequential:
    pairs = pairwise(widths)
    return nn.Sequential(*(part for pair in pairs for part in (nn.Linear(*pair), nn.ReLU())))


class Predictor(nn.Module):
    """Returns minus each move's expected score, and the logits of who holds each card.

    A card's cost is that of losing the trick and of taking it, weighed by their chances. Each of
    the two is a curve over the need: a hyperbola around the likely points, plus a free correction.
    A prediction is valued as an empty slot, which takes nothing.
    """

    feature_version = f.VERSION
    between: Tensor
    unsort: Tensor

    def __init__(self, suit: int = 96, width: int = 160, blocks: int = 2, card: int = 96) -> None:
        super().__init__()
        self.shape = {"suit": suit, "width": width, "blocks": blocks, "card": card}
        self.suit = _layers(f.SUIT_WIDTH, suit, suit)
        self.embed = nn.Linear(2 * suit + f.TABLE_WIDTH, width)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), _layers(width, width), nn.Linear(width, width))
            for _ in range(blocks)
        )
        self.norm = nn.LayerNorm(width)
        self.from_table, self.from_suit = nn.Linear(width, card), nn.Linear(suit, card, bias=False)
        self.from_slot = nn.Linear(f.CARD, card, bias=False)
        self.card = _layers(card, card)
        self.trick_head, self.curve_head = nn.Linear(card, 1), nn.Linear(card, 4)
        self.corrections = nn.Parameter(torch.zeros(2, len(_KNOTS), card))
        self.belief_head = nn.Sequential(nn.ReLU(), nn.Linear(card, 9 * 3))
        between = np.transpose([np.interp(_NEEDS, _KNOTS, each) for each in np.eye(len(_KNOTS))])
        self.register_buffer("between", torch.tensor(between.copy()).float(), persistent=False)
        self.register_buffer("unsort", torch.tensor(np.argsort(ORDERS[:2])), persistent=False)

    def read(self, inputs: Tensor) -> Tensor:
        """Rows by suits by width: the position as it bears on each suit. It needs no slots."""
        suits = inputs[:, f.SUIT_COLUMNS].reshape(-1, 4, f.SUIT_WIDTH)
        tokens = self.suit(suits)
        trump = (tokens * suits[..., f.TRUMP_COLUMN, None]).sum(1)
        # A sum treats the three side suits alike.
        table = self.embed(torch.cat([trump, tokens.sum(1) - trump, inputs[:, f.TABLE_COLUMNS]], 1))
        for block in self.blocks:
            table = table + block(table)
        return self.from_table(self.norm(table))[:, None] + self.from_suit(tokens)

    def beliefs(self, inputs: Tensor, suits: Tensor) -> Tensor:
        """Rows by cards by the three other seats."""
        logits = self.belief_head(suits).reshape(-1, 4, 9, 3)
        trump = inputs[:, f.TRUMP_COLUMN : f.SUIT_COLUMNS.stop : f.SUIT_WIDTH, None, None] > 0
        by_rank = torch.where(trump, logits[:, :, self.unsort[1]], logits[:, :, self.unsort[0]])
        return by_rank.reshape(-1, 36, 3)

    def consider(self, suits: Tensor, rows: Tensor, slots: Tensor) -> Tensor:
        """Slots by width. `rows` says which position each slot belongs to."""
        card = slots[:, f.CARD].long()
        # An empty slot reads the mean of the suits.
        places = torch.cat([suits.mean(1, keepdim=True), suits], 1).flatten(0, 1)
        context = places.index_select(0, 5 * rows + (card + 8) // 9)
        return self.card((context + self.from_slot(slots[:, : f.CARD])).relu())

    def outlook(self, hidden: Tensor, slots: Tensor, needs: Tensor) -> tuple[Tensor, Tensor]:
        """By slot: the logit of taking the trick, and losing or taking it by needs: the cost."""
        settled = slots[:, f.TAKES] + slots[:, f.ON_TOP] - 1
        takes = self.trick_head(hidden)[:, 0] + _CERTAIN * settled
        after = torch.stack([needs, needs - f.POINT_SCALE * slots[:, f.STAKE, None]], 1)
        # Once a seat is over, every further point costs one.
        within = after.clamp(min=f.AS_FEW_AS_POSSIBLE)
        index = within.long() - f.AS_FEW_AS_POSSIBLE
        weights = (self.between @ self.corrections).flatten(0, 1)
        if needs.shape[1] == 1:
            own = weights[index[..., 0] + torch.tensor([0, len(_NEEDS)], device=index.device)]
            correction = own @ hidden[..., None]
        else:
            correction = (hidden @ weights.T).reshape(-1, 2, len(_NEEDS)).gather(2, index)
        centre, spread = self.curve_head(hidden).reshape(-1, 2, 2, 1).unbind(2)
        curve = ((within - 20 * centre).square() + (4 * spread).square() + 1).sqrt()
        return takes, curve + correction + (within - after)

    def costs(self, hidden: Tensor, slots: Tensor, needs: Tensor) -> Tensor:
        """Slots by needs: the expected score."""
        takes, costs = self.outlook(hidden, slots, needs)
        return costs[:, 0] + takes.sigmoid()[:, None] * (costs[:, 1] - costs[:, 0])

    def prediction_costs(self, hidden: Tensor, slots: Tensor) -> Tensor:
        """Empty slots by predictions."""
        points = np.arange(ALL_POINTS + 1)
        goals, offset = (hidden.new_tensor(a) for a in (f.goal(points), f.goal(points) - points))
        return self.costs(hidden, slots, goals.expand(hidden.shape[0], -1)) + offset

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Rows by moves, and rows by cards by seats. After predicting 0, cards cost 1 too much."""
        suits, slots = self.read(inputs), inputs[:, f.SLOT_COLUMNS].reshape(-1, f.SLOT_WIDTH)
        rows = torch.arange(inputs.shape[0], device=inputs.device)[:, None].expand(-1, 9).flatten()
        hidden = self.consider(suits, rows, slots)
        by_slot = self.costs(hidden, slots, inputs[:, -1:].index_select(0, rows)).reshape(-1, 9)
        cards = slots[:, f.CARD].long().reshape(-1, 9)
        by_card = inputs.new_zeros(inputs.shape[0], PREDICT + 1).scatter(1, cards, by_slot)[:, 1:]
        predictions = self.prediction_costs(hidden[::9], slots[::9])
        return -torch.cat([by_card, predictions], 1), self.beliefs(inputs, suits)
