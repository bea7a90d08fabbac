"""Differenzler's Q network, which values each card for any number of points still needed.

In Differenzler a seat predicts its card points, and its score, a cost, is the distance from that
prediction. A seat's goal is the points that it aims at, and its need is the goal less what it has
taken. The input has a token for each suit, the table, and a slot for each legal card (see
`games/jass/differenzler/features.py`).
"""

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.games.jass.cards import ORDERS
from cardtable.games.jass.differenzler import features as f
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.training.layers import mlp

_NEEDS = np.arange(f.AS_FEW_AS_POSSIBLE, ALL_POINTS + 1)
_KNOTS = np.array([*range(f.AS_FEW_AS_POSSIBLE, 37), *range(37, ALL_POINTS + 1, 4)])
"""Small needs can be met exactly, so each has its own output. Larger ones are interpolated."""
_CERTAIN_LOGIT = 30.0


class QNetwork(nn.Module):
    """This network predicts each move's expected score, and who holds each card.

    A card's cost is that of losing the trick and of taking it, weighed by their chances. Each of
    the two is a curve over the need: a hyperbola around the likely points, plus a free correction.
    A prediction is valued as an empty slot, which takes nothing.
    """

    feature_version = f.VERSION
    interpolation: Tensor
    unsort: Tensor

    def __init__(self, suit: int = 96, width: int = 160, blocks: int = 2, card: int = 96) -> None:
        super().__init__()
        self.shape = {"suit": suit, "width": width, "blocks": blocks, "card": card}
        self.suit = mlp(f.SUIT_WIDTH, suit, suit)
        self.embed = nn.Linear(2 * suit + f.TABLE_WIDTH, width)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), mlp(width, width), nn.Linear(width, width))
            for _ in range(blocks)
        )
        self.norm = nn.LayerNorm(width)
        self.from_table, self.from_suit = nn.Linear(width, card), nn.Linear(suit, card, bias=False)
        self.from_slot = nn.Linear(f.CARD, card, bias=False)
        self.card = mlp(card, card)
        self.trick_head, self.curve_head = nn.Linear(card, 1), nn.Linear(card, 4)
        self.corrections = nn.Parameter(torch.zeros(2, len(_KNOTS), card))
        self.belief_head = nn.Sequential(nn.ReLU(), nn.Linear(card, 9 * 3))
        weights = np.column_stack([np.interp(_NEEDS, _KNOTS, each) for each in np.eye(len(_KNOTS))])
        self.register_buffer("interpolation", torch.tensor(weights).float(), persistent=False)
        self.register_buffer("unsort", torch.tensor(np.argsort(ORDERS[:2])), persistent=False)

    def encode_suits(self, inputs: Tensor) -> Tensor:
        """Return the position as it bears on each suit, as [row, suit, width]. No slot is read."""
        suits = inputs[:, f.SUIT_COLUMNS].reshape(-1, 4, f.SUIT_WIDTH)
        tokens = self.suit(suits)
        trump = (tokens * suits[..., f.TRUMP_COLUMN, None]).sum(1)
        # A sum treats the three side suits alike.
        table = self.embed(torch.cat([trump, tokens.sum(1) - trump, inputs[:, f.TABLE_COLUMNS]], 1))
        for block in self.blocks:
            table = table + block(table)
        return self.from_table(self.norm(table))[:, None] + self.from_suit(tokens)

    def beliefs(self, inputs: Tensor, suits: Tensor) -> Tensor:
        """Return the logits of who holds each card, as [row, card, other seat]."""
        logits = self.belief_head(suits).reshape(-1, 4, 9, 3)
        trump = inputs[:, f.TRUMP_COLUMN : f.SUIT_COLUMNS.stop : f.SUIT_WIDTH, None, None] > 0
        by_rank = torch.where(trump, logits[:, :, self.unsort[1]], logits[:, :, self.unsort[0]])
        return by_rank.reshape(-1, 36, 3)

    def encode_slots(self, suits: Tensor, rows: Tensor, slots: Tensor) -> Tensor:
        """Return a hidden vector as [slot, width]. `rows` gives each slot's position."""
        card = slots[:, f.CARD].long()
        # An empty slot reads the mean of the suits.
        places = torch.cat([suits.mean(1, keepdim=True), suits], 1).flatten(0, 1)
        context = places.index_select(0, 5 * rows + (card + 8) // 9)
        return self.card((context + self.from_slot(slots[:, : f.CARD])).relu())

    def outcomes(self, hidden: Tensor, slots: Tensor, needs: Tensor) -> tuple[Tensor, Tensor]:
        """Return the logit of taking the trick as [slot], and costs as [slot, taken?, need]."""
        settled = slots[:, f.TAKES] + slots[:, f.ON_TOP] - 1
        takes = self.trick_head(hidden)[:, 0] + _CERTAIN_LOGIT * settled
        after = torch.stack([needs, needs - f.POINT_SCALE * slots[:, f.STAKE, None]], 1)
        # Once a seat is over, every further point costs one.
        within = after.clamp(min=f.AS_FEW_AS_POSSIBLE)
        index = within.long() - f.AS_FEW_AS_POSSIBLE
        weights = (self.interpolation @ self.corrections).flatten(0, 1)
        if needs.shape[1] == 1:
            own = weights[index[..., 0] + torch.tensor([0, len(_NEEDS)], device=index.device)]
            correction = own @ hidden[..., None]
        else:
            correction = (hidden @ weights.T).reshape(-1, 2, len(_NEEDS)).gather(2, index)
        centre, breadth = self.curve_head(hidden).reshape(-1, 2, 2, 1).unbind(2)
        curve = ((within - 20 * centre).square() + (4 * breadth).square() + 1).sqrt()
        return takes, curve + correction + (within - after)

    def costs(self, hidden: Tensor, slots: Tensor, needs: Tensor) -> Tensor:
        """Return the expected score as [slot, need]."""
        takes, costs = self.outcomes(hidden, slots, needs)
        return costs[:, 0] + takes.sigmoid()[:, None] * (costs[:, 1] - costs[:, 0])

    def prediction_costs(self, hidden: Tensor, slots: Tensor) -> Tensor:
        """Return the expected score of each prediction, as [empty slot, prediction]."""
        points = np.arange(ALL_POINTS + 1)
        goals, offset = (hidden.new_tensor(a) for a in (f.goal(points), f.goal(points) - points))
        return self.costs(hidden, slots, goals.expand(hidden.shape[0], -1)) + offset

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Return minus the expected score as [row, move], and the beliefs.

        After a prediction of 0, every card's cost is 1 too high.
        """
        suits = self.encode_suits(inputs)
        slots = inputs[:, f.SLOT_COLUMNS].reshape(-1, f.SLOT_WIDTH)
        rows = torch.arange(inputs.shape[0], device=inputs.device)[:, None].expand(-1, 9).flatten()
        hidden = self.encode_slots(suits, rows, slots)
        by_slot = self.costs(hidden, slots, inputs[:, -1:].index_select(0, rows)).reshape(-1, 9)
        cards = slots[:, f.CARD].long().reshape(-1, 9)
        by_card = inputs.new_zeros(inputs.shape[0], PREDICT + 1).scatter(1, cards, by_slot)[:, 1:]
        predictions = self.prediction_costs(hidden[::9], slots[::9])
        return -torch.cat([by_card, predictions], 1), self.beliefs(inputs, suits)
