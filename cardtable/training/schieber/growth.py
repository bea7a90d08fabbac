"""Growing a transformer without changing what it computes (Net2Net; Chen et al., arXiv 1511.05641).

A small network learns as much from a decision as a large one, at a fraction of the cost. So a
long training starts small, and the large network goes on from there.
"""

from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn

from cardtable.training.schieber.network import JassFormer, Layer

_NOISE = 0.3
"""How far the copies of a weight lie apart, as a share of the weights' standard deviation."""


def _split_inputs(weights: Tensor, inputs: int) -> Tensor:
    """Return weights as [output, input] for inputs that repeat, sharing each one unevenly.

    The shares add up to the old weight. If they were equal, the copies would never come to differ.
    """
    copies = inputs // weights.shape[1]
    noise = _NOISE * weights.std() * torch.randn(len(weights), copies, weights.shape[1])
    return (weights[:, None] / copies + noise - noise.mean(1, keepdim=True)).flatten(1)


@torch.no_grad()
def widen(small: nn.Module, large: nn.Module) -> None:
    """Fill `large` from `small`, whose widths divide its own, by repeating every channel."""
    for (name, source), target in zip(small.named_modules(), large.modules(), strict=True):
        for key, old in source.named_parameters(recurse=False):
            new = target.get_parameter(key)
            if isinstance(source, nn.Linear) and key == "weight":
                # Queries, keys and values are stacked, and each of them repeats by itself.
                parts = old.chunk(3 if name.endswith("attention_in") else 1)
                rows = torch.cat([part.repeat(len(new) // len(old), 1) for part in parts])
                new.copy_(_split_inputs(rows, new.shape[1]))
            else:
                new.copy_(old.tile(new.shape[-1] // old.shape[-1]))


@torch.no_grad()
def deepen(small: Sequence[nn.Module], large: Sequence[nn.Module]) -> None:
    """Fill the layers of `large` from those of `small`.

    The new ones come before the last, and pass their tokens on until they have learnt something.
    """
    kept = [*range(len(small) - 1), len(large) - 1]
    for index, layer in enumerate(large):
        if index in kept:
            widen(small[kept.index(index)], layer)
        else:
            cast(Layer, layer).attention_out.weight.zero_()
            cast(Layer, layer).feed_out.weight.zero_()


def grown(small: JassFormer, width: int, layers: int) -> JassFormer:
    """Return a network that computes the same, and has at least this width and so many layers.

    Its width is a multiple of the old one.
    """
    factor = max(-(-width // small.shape["width"]), 1)
    shape = {name: factor * small.shape[name] for name in ("width", "heads", "hidden")}
    large = JassFormer(layers=max(layers, len(small.layers)), **shape)
    if large.shape == small.shape:
        return small
    for name in ("embed", "norm", "suit_head", "table_head"):
        widen(small.get_submodule(name), large.get_submodule(name))
    deepen(list(small.layers), list(large.layers))
    return large
