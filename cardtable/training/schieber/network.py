"""JassFormer, the transformer that plays Schieber (Vaswani et al., 2017), in its two forms.

Ours reads five tokens: one for each suit, and one for the table. The published one reads 96 words
of a vocabulary. Both return a logit for each move, and beliefs about who holds each card.
`features.py` and `published.py` in `games/jass/partnership/` define their inputs.
"""

from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.games.jass.cards import ORDERS
from cardtable.games.jass.partnership import features, published
from cardtable.games.jass.partnership.moves import FIRST_CALL, MOVE_NAMES
from cardtable.training.layers import allow_widening


class Layer(nn.Module):
    """This is a pre-norm transformer block: self-attention, then a feed-forward network."""

    def __init__(
        self, width: int, heads: int, hidden: int, activation: type[nn.Module] = nn.ReLU
    ) -> None:
        super().__init__()
        self.heads, self.activation = heads, activation()
        self.attention_norm = nn.LayerNorm(width)
        self.attention_in = nn.Linear(width, 3 * width, bias=False)
        self.attention_out = nn.Linear(width, width, bias=False)
        self.feed_norm = nn.LayerNorm(width)
        self.feed_in = nn.Linear(width, hidden)
        self.feed_out = nn.Linear(hidden, width, bias=False)

    def forward(
        self, tokens: Tensor, padding: Tensor | None = None, first_only: bool = False
    ) -> Tensor:
        """Return the new tokens as [row, token, width], or with `first_only` just the first.

        No token attends to those that `padding` flags, as [row, token].
        """
        count, width = tokens.shape[1:]
        size = width // self.heads
        mixed = self.attention_in(self.attention_norm(tokens))
        query, key, value = mixed.reshape(-1, count, 3, self.heads, size).permute(2, 0, 3, 1, 4)
        if first_only:
            tokens, query = tokens[:, :1], query[:, :, :1]
        if padding is None:
            # For five tokens, plain products beat the fused attention kernels.
            attended = (query @ key.mT * size**-0.5).softmax(-1) @ value
        else:
            visible = ~padding[:, None, None]
            attended = nn.functional.scaled_dot_product_attention(query, key, value, visible)
        tokens = tokens + self.attention_out(attended.transpose(1, 2).flatten(2))
        return tokens + self.feed_out(self.activation(self.feed_in(self.feed_norm(tokens))))


class DeckOrder(nn.Module):
    """The features list a suit's cards by strength. This puts outputs back in the deck's order."""

    unsort: Tensor

    def __init__(self) -> None:
        super().__init__()
        unsort = torch.tensor(np.eye(9)[np.array(ORDERS)].reshape(3, 81), dtype=torch.float32)
        self.register_buffer("unsort", unsort, persistent=False)

    def forward(self, inputs: Tensor, ranked: Tensor) -> Tensor:
        """Turn `ranked`, which is [row, suit, place, column], into [row, card, column]."""
        to_ranks = (inputs[:, :4, features.ORDER_COLUMNS] @ self.unsort).reshape(-1, 4, 9, 9)
        return (to_ranks.mT @ ranked).flatten(1, 2).float()


class JassFormer(nn.Module):
    """This is our transformer. Its tokens have no positions, so it treats the suits alike."""

    feature_version = features.VERSION

    def __init__(self, width: int = 96, layers: int = 3, heads: int = 3, hidden: int = 192) -> None:
        super().__init__()
        self.shape = {"width": width, "layers": layers, "heads": heads, "hidden": hidden}
        self.embed = nn.Linear(features.WIDTH, width)
        self.layers = nn.Sequential(*(Layer(width, heads, hidden) for _ in range(layers)))
        self.norm = nn.LayerNorm(width)
        self.suit_head = nn.Linear(width, 4 * 9 + 1)
        self.table_head = nn.Linear(width, len(MOVE_NAMES) - FIRST_CALL - 4)
        allow_widening(self.embed, self.table_head)
        for head in (self.suit_head, self.table_head):
            nn.init.normal_(head.weight, std=0.003)
            nn.init.zeros_(head.bias)
        self.in_deck_order = DeckOrder()

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Return logits as [row, move], and beliefs as [row, card, other seat]."""
        tokens = self.norm(self.layers(self.embed(inputs)))
        suits = self.suit_head(tokens[:, :4]).float()
        cards = self.in_deck_order(inputs, suits[..., :36].reshape(-1, 4, 9, 4))
        other_calls = self.table_head(tokens[:, 4]).float()
        return torch.cat([cards[..., 0], suits[..., 36], other_calls], 1), cards[..., 1:]


class PublishedJassFormer(nn.Module):
    """This is the published transformer over 96 tokens. Its heads read the class token."""

    feature_version = published.VERSION
    known_rules: ClassVar = {"rule_sets": "chibre,chibre-simple", "options": "target"}
    """Its tokens have no place for other contracts, multipliers or house rules."""

    def __init__(
        self,
        width: int = 256,
        layers: int = 6,
        heads: int = 8,
        hidden: int = 1024,
        masks_padding: bool = False,
    ) -> None:
        super().__init__()
        self.shape = {"width": width, "layers": layers, "heads": heads, "hidden": hidden}
        self.shape["masks_padding"] = masks_padding
        self.embed = nn.Embedding(published.VOCABULARY, width)
        self.places = nn.Parameter(torch.randn(1, published.TOKENS, width))
        self.layers = nn.ModuleList(Layer(width, heads, hidden, nn.GELU) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        self.move_head = nn.Linear(width, len(MOVE_NAMES))
        self.belief_head = nn.Linear(width, 36 * 3)
        allow_widening(self.move_head)

    def encode(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Return what the last layer reads: the tokens as [row, token, width], and their padding.

        Outside an export, masked places that are empty in every row are left out. That changes no
        answer and saves a third of the work. The places up to the hand's last always stay.
        """
        tokens = self.embed(inputs) + self.places
        padding = (inputs == published.PAD) & bool(self.shape["masks_padding"])
        if not torch.compiler.is_exporting():
            used = ~padding.all(0)
            used[: published.HAND.stop] = True
            tokens, padding = tokens[:, used], padding[:, used]
        for layer in self.layers[:-1]:
            tokens = layer(tokens, padding)
        return tokens, padding

    def decode(self, tokens: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
        """Run the last layer for the class token alone, and then the two heads."""
        first = self.norm(self.layers[-1](tokens, padding, first_only=True)[:, 0])
        return self.move_head(first).float(), self.belief_head(first).float().reshape(-1, 36, 3)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Answer as JassFormer does, for words as [row, token]."""
        return self.decode(*self.encode(inputs))
