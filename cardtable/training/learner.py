"""A network with its optimisers."""

from typing import Any

import torch
from torch import Tensor, nn

from cardtable.training.machine import Machine


class Learner:
    """Muon for the hidden matrices if asked for, and AdamW for the rest."""

    def __init__(self, network: nn.Module, machine: Machine, muon: bool) -> None:
        self.network, self.machine = network.to(machine.device), machine
        hidden = {p for p in network.parameters() if muon and p.ndim == 2 and min(p.shape) >= 64}
        rest = [p for p in network.parameters() if p not in hidden]
        self.optimisers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
        ]
        if hidden:
            matrices = [p for p in network.parameters() if p in hidden]
            self.optimisers.append(
                torch.optim.Muon(
                    matrices, weight_decay=0.02, momentum=0.9, adjust_lr_fn="match_rms_adamw"
                )
            )

    def learn(self, loss: Tensor, rate: float) -> None:
        self.network.zero_grad()
        torch.autograd.backward(loss)
        self.machine.average_gradients(self.network)
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()

    def state_dict(self) -> dict[str, Any]:
        optimisers = [optimiser.state_dict() for optimiser in self.optimisers]
        return {"network": self.network.state_dict(), "optimisers": optimisers}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.network.load_state_dict(saved["network"])
        for optimiser, state in zip(self.optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
