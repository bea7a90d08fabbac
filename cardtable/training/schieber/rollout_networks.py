"""The two small networks of Schieber's search: the rollout policy and the value network.

A rollout plays a sampled deal on for a few tricks with the policy, and the value network estimates
the rest. Both read one token for each suit. `lookahead.py` trains them.
"""

import torch
from torch import Tensor, nn

from cardtable.games.jass.partnership import features
from cardtable.games.jass.partnership.moves import FIRST_CALL, MOVE_NAMES
from cardtable.games.jass.schieber.computer import leaf_values
from cardtable.training.layers import mixer
from cardtable.training.schieber.network import DeckOrder


class _SuitMixer(nn.Module):
    def __init__(self, inputs: int, outputs: tuple[int, int], **shape: int) -> None:
        super().__init__()
        self.shape, self.body = shape, mixer(inputs, **shape)
        self.suit_head, self.table_head = (nn.Linear(shape["width"], count) for count in outputs)

    def heads(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        suits = self.body(inputs)
        return self.suit_head(suits).float(), self.table_head(suits.mean(1)).float()


class RolloutPolicy(_SuitMixer):
    """This policy is distilled from JassFormer, the main network, whose features it reads."""

    feature_version = features.VERSION
    _RANGE = 8.0
    """The outputs are scaled by this, because JassFormer's logits lie far apart."""

    def __init__(self, width: int = 96, hidden: int = 128, blocks: int = 3) -> None:
        outputs = 10, len(MOVE_NAMES) - FIRST_CALL - 4
        super().__init__(features.WIDTH, outputs, width=width, hidden=hidden, blocks=blocks)
        self.in_deck_order = DeckOrder()

    def forward(self, inputs: Tensor) -> Tensor:
        """Return logits as [row, move]."""
        suits, other_calls = self.heads(inputs[:, :4])
        cards = self.in_deck_order(inputs, suits[..., :9, None])[..., 0]
        return self._RANGE * torch.cat([cards, suits[..., 9], other_calls], 1)


class ValueNetwork(_SuitMixer):
    """This predicts who takes each card, which teaches far more than a hand's one result would."""

    feature_version, input_width = leaf_values.VERSION, leaf_values.WIDTH

    def __init__(self, width: int = 112, hidden: int = 160, blocks: int = 4) -> None:
        super().__init__(leaf_values.WIDTH, (9, 2), width=width, hidden=hidden, blocks=blocks)

    def forward(self, inputs: Tensor) -> Tensor:
        """Return, as [row, output], the logits that `leaf_values.chances` reads."""
        suits, table = self.heads(inputs)
        return torch.cat([suits.flatten(1), table], 1)
