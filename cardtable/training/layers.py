"""Building blocks that the games' networks share, and loading weights into a wider layer."""

from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn


def mlp(*widths: int, activation: type[nn.Module] = nn.ReLU) -> nn.Sequential:
    """Return linear layers of these widths, each followed by the activation, the last one too."""
    pairs = pairwise(widths)
    return nn.Sequential(*(part for pair in pairs for part in (nn.Linear(*pair), activation())))


class _Block(nn.Module):
    """This residual block updates each token from itself and from the maximum over all tokens."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.own, self.pooled = nn.Linear(width, hidden, bias=False), nn.Linear(width, hidden)
        self.out = nn.Linear(hidden, width, bias=False)

    def forward(self, tokens: Tensor) -> Tensor:
        # In place, since moving memory costs about as much here as the products do.
        hidden = self.own(tokens).add_(self.pooled(tokens.amax(1))[:, None])
        return self.out(hidden.relu_()).add_(tokens)


def mixer(inputs: int, width: int, hidden: int, blocks: int) -> nn.Module:
    """Return a network over a set of tokens, such as suits or seats, as [row, token, feature].

    The tokens exchange information through max pooling, at a fraction of attention's cost.
    """
    layers = (_Block(width, hidden) for _ in range(blocks))
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), *layers)


def zero_padded(saved: Tensor, like: Tensor) -> Tensor:
    """Return `saved` in the shape of `like`, with zeros at the end of each axis that grew."""
    if saved.ndim != like.ndim or saved.shape == like.shape:
        return saved
    grown = saved.new_zeros(like.shape)
    grown[tuple(map(slice, saved.shape))] = saved
    return grown


def allow_widening(*layers: nn.Module) -> None:
    """Let these layers load narrower weights. New inputs and outputs come last, and start at 0."""

    def pad(layer: nn.Module, saved: dict[str, Tensor], prefix: str, *rest: Any) -> None:
        for name, weights in layer.named_parameters():
            saved[prefix + name] = zero_padded(saved[prefix + name], weights)

    for layer in layers:
        layer.register_load_state_dict_pre_hook(pad)  # type: ignore[no-untyped-call]


@torch.no_grad()
def embed_in(small: nn.Module, large: nn.Module) -> None:
    """Make `large` compute what `small` does, whose linear layers are no wider.

    The new units come last and keep their random weights, but no old unit listens to them yet.
    """
    for name, old in small.named_parameters():
        new = large.get_parameter(name)
        new[: len(old)] = zero_padded(old, new[: len(old)])
