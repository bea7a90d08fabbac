"""A network with its optimisers."""

from typing import Any

import torch
from torch import Tensor, nn

from cardtable.training.machine import Machine


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum (Jordan et al., 2024), scaled to AdamW's size.

    torch's own insists on bfloat16, which takes a third of a run on a CPU that lacks it.
    """

    def __init__(self, matrices: list[nn.Parameter], half: bool) -> None:
        super().__init__(matrices, {"lr": 0.0})
        self.precision = torch.bfloat16 if half else torch.float32

    def _orthogonal(self, matrix: Tensor) -> Tensor:
        if len(matrix) > matrix.shape[1]:
            return self._orthogonal(matrix.T).T
        x = (matrix / matrix.norm().clamp(min=1e-7)).to(self.precision)
        for _ in range(5):
            gram = x @ x.T
            x = x.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
        return x

    def step(self, closure: Any = None) -> Any:
        """Nesterov momentum of 0.9 and a weight decay of 0.02. The closure is ignored."""
        lr = self.param_groups[0]["lr"]
        for matrix in self.param_groups[0]["params"]:
            if matrix.grad is not None:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                direction = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.1), 0.9)
                size = 0.2 * lr * max(matrix.shape) ** 0.5
                matrix.data.mul_(1 - 0.02 * lr).add_(self._orthogonal(direction), alpha=-size)


def _padded(saved: Tensor, like: Tensor) -> Tensor:
    if saved.ndim != like.ndim or saved.shape == like.shape:
        return saved
    grown = saved.new_zeros(like.shape)
    grown[tuple(map(slice, saved.shape))] = saved
    return grown


def let_grow(*layers: nn.Module) -> None:
    """Lets these load the weights of a narrower self. New inputs and outputs, at the end, get 0."""

    def pad(layer: nn.Module, saved: dict[str, Tensor], prefix: str, *rest: Any) -> None:
        for name, weights in layer.named_parameters():
            saved[prefix + name] = _padded(saved[prefix + name], weights)

    for layer in layers:
        layer.register_load_state_dict_pre_hook(pad)  # type: ignore[no-untyped-call]


class Learner:
    """Muon for the hidden matrices if asked for, and AdamW for the rest."""

    def __init__(self, network: nn.Module, machine: Machine, muon: bool) -> None:
        self.network, self.machine = network.to(machine.device), machine
        hidden = [p for p in network.parameters() if muon and p.ndim == 2 and min(p.shape) >= 64]
        rest = [p for p in network.parameters() if p not in set(hidden)]
        adamw = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
        self.optimisers = [adamw, Muon(hidden, half=machine.half)] if hidden else [adamw]

    def learn(self, loss: Tensor, lr: float) -> None:
        """One gradient step, averaged over the ranks and clipped to a norm of 1."""
        self.network.zero_grad()
        torch.autograd.backward(loss)
        self.machine.average_gradients(self.network)
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = lr
            optimiser.step()

    def state_dict(self) -> dict[str, Any]:
        """The weights and the optimisers' moments, for a checkpoint."""
        optimisers = [optimiser.state_dict() for optimiser in self.optimisers]
        return {"network": self.network.state_dict(), "optimisers": optimisers}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        """Goes on from a checkpoint of the same network, or a narrower self, and optimisers."""
        self.network.load_state_dict(saved["network"])
        for optimiser, state in zip(self.optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
            for weights, moments in optimiser.state.items():
                moments.update({name: _padded(each, weights) for name, each in moments.items()})
