"""A network with its optimisers, which is what a training stage updates and a checkpoint saves."""

from typing import Any

import torch
from torch import Tensor, nn

from cardtable.training.device import Device
from cardtable.training.layers import zero_padded


class Muon(torch.optim.Optimizer):
    """Muon (Jordan et al., 2024) steps along the orthogonalised momentum, scaled to AdamW's size.

    torch's own insists on bfloat16, which takes a third of a run on a CPU that lacks it.
    """

    def __init__(self, matrices: list[nn.Parameter], bfloat16: bool) -> None:
        super().__init__(matrices, {"lr": 0.0})
        self.precision = torch.bfloat16 if bfloat16 else torch.float32

    def _orthogonal(self, matrix: Tensor) -> Tensor:
        """Return a nearly orthogonal matrix close to this one, by Newton-Schulz iteration."""
        if len(matrix) > matrix.shape[1]:
            return self._orthogonal(matrix.T).T
        x = (matrix / matrix.norm().clamp(min=1e-7)).to(self.precision)
        for _ in range(5):
            gram = x @ x.T
            x = x.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
        return x

    def step(self, closure: Any = None) -> Any:
        """Step with Nesterov momentum 0.9 and weight decay 0.02. The closure is ignored."""
        lr = self.param_groups[0]["lr"]
        for matrix in self.param_groups[0]["params"]:
            if matrix.grad is not None:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                direction = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.1), 0.9)
                size = 0.2 * lr * max(matrix.shape) ** 0.5
                matrix.data.mul_(1 - 0.02 * lr).add_(self._orthogonal(direction), alpha=-size)


class Learner:
    """A learner optimises the large matrices with Muon if asked to, and the rest with AdamW."""

    def __init__(self, network: nn.Module, device: Device, muon: bool) -> None:
        self.network, self.device = network.to(device.torch_device), device
        hidden = [p for p in network.parameters() if muon and p.ndim == 2 and min(p.shape) >= 64]
        rest = [p for p in network.parameters() if p not in set(hidden)]
        adamw = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
        self.optimisers = [adamw, Muon(hidden, bfloat16=device.bfloat16)] if hidden else [adamw]

    def learn(self, loss: Tensor, lr: float) -> None:
        """Take one gradient step, averaged over torchrun's processes and clipped to norm 1."""
        self.network.zero_grad()
        torch.autograd.backward(loss)
        self.device.average_gradients(self.network)
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = lr
            optimiser.step()

    def state_dict(self) -> dict[str, Any]:
        """Return the weights and the optimisers' moments, for a checkpoint."""
        optimisers = [optimiser.state_dict() for optimiser in self.optimisers]
        return {"network": self.network.state_dict(), "optimisers": optimisers}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        """Restore what `state_dict` returned, for this network or a narrower version of it."""
        self.network.load_state_dict(saved["network"])
        for optimiser, state in zip(self.optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
            for weights, moments in optimiser.state.items():
                moments.update({name: zero_padded(each, weights) for name, each in moments.items()})
