"""A small network over a set of tokens, such as a hand's suits or a table's seats."""

from torch import Tensor, nn


class _Block(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.own, self.pooled = nn.Linear(width, hidden, bias=False), nn.Linear(width, hidden)
        self.out = nn.Linear(hidden, width, bias=False)

    def forward(self, tokens: Tensor) -> Tensor:
        # In place, since moving memory costs about as much here as the products do.
        heard = self.own(tokens).add_(self.pooled(tokens.amax(1))[:, None])
        return self.out(heard.relu_()).add_(tokens)


def mixer(inputs: int, width: int, hidden: int, blocks: int) -> nn.Module:
    """Each token hears the others through a pooled summary, at a fraction of attention's cost."""
    layers = (_Block(width, hidden) for _ in range(blocks))
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), *layers)
