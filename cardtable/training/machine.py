"""Where the tensors live: the device, its precision, and the other ranks under torchrun."""

import os
from typing import Any

import numpy as np
import torch
from torch import Tensor, distributed, nn

from cardtable.engine.batch import Array, Rng, pick
from cardtable.engine.errors import SetupError


def masked(logits: Tensor, allowed: Tensor) -> Tensor:
    """Rules out the rest by a low logit, not -inf, which would make an entropy NaN."""
    return logits.masked_fill(~allowed, -1e4)


def spread(misses: Tensor, tried: Tensor) -> Tensor:
    """By row: the squared distances of the tried moves' misses from their mean, summed."""
    misses = misses * tried
    mean = misses.sum(1, keepdim=True) / tried.sum(1, keepdim=True)
    return (misses - tried * mean).square().sum(1)


def sample_moves(log_policy: Tensor, rng: Rng) -> Array:
    """One for each row, drawn on the CPU by the run's own generator."""
    return pick(log_policy.exp().cpu().numpy(), rng)


class Machine:
    """Making one sets torch's threads, and under torchrun joins the other ranks."""

    def __init__(self, device: str = "cpu", threads: int = 1) -> None:
        torch.set_num_threads(threads)
        # A sure policy's tiny gradients would crawl on Intel CPUs.
        torch.set_flush_denormal(True)
        if device == "cuda":
            if not torch.cuda.is_available():
                raise SetupError("--device cuda needs a GPU and a CUDA build of torch; found none")
            torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", "0")))
            self.half = torch.cuda.is_bf16_supported()
        else:
            self.half = torch.cpu._is_avx512_bf16_supported()
        self.device = torch.device(device)
        if distributed.is_torchelastic_launched() and not distributed.is_initialized():
            distributed.init_process_group("nccl" if device == "cuda" else "gloo")
        self.ranks = distributed.get_world_size() if distributed.is_initialized() else 1
        self.rank = distributed.get_rank() if self.ranks > 1 else 0

    def tensor(self, array: Array) -> Tensor:
        """A copy on the device, in the array's own type."""
        return torch.from_numpy(np.array(array, order="C")).to(self.device)

    def inputs(self, array: Array) -> Tensor:
        """Features in the precision that the networks run in."""
        tensor = torch.from_numpy(array).to(self.device)
        return tensor.bfloat16() if self.half and tensor.is_floating_point() else tensor

    def run(self, network: nn.Module, inputs: Tensor) -> Any:
        """In bfloat16 the CPU compiles a kernel for each new shape, so the rows are padded."""
        count = len(inputs)
        if self.half and (missing := -count % 64):
            inputs = torch.cat([inputs, inputs.new_zeros(missing, *inputs.shape[1:])])
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.half):
            outputs = network(inputs)
        return outputs[:count] if isinstance(outputs, Tensor) else [o[:count] for o in outputs]

    def ask(self, network: nn.Module, inputs: Tensor) -> Array:
        """A network's one output, without gradients, in parts that stay in the cache."""
        with torch.no_grad():
            return (
                torch.cat([self.run(network, part) for part in torch.split(inputs, 256)])
                .cpu()
                .numpy()
            )

    def log_policy(self, network: nn.Module, inputs: Tensor, legal: Tensor) -> Tensor:
        """Rows by moves: log π(a|s), from the network's first output."""
        return masked(self.run(network, inputs)[0], legal).log_softmax(1)

    def average(self, tensor: Tensor) -> Tensor:
        """The mean over the ranks, which must all call it. It may overwrite the tensor."""
        if self.ranks > 1:
            distributed.all_reduce(tensor)
        return tensor / self.ranks

    def average_gradients(self, network: nn.Module) -> None:
        """In place, and in one message between the ranks."""
        if self.ranks > 1:
            gradients = [p.grad for p in network.parameters() if p.grad is not None]
            mean = self.average(nn.utils.parameters_to_vector(gradients))
            nn.utils.vector_to_parameters(mean, gradients)

    def from_first_rank(self, value: Any) -> Any:
        """Rank 0's value on every rank; the others' are ignored."""
        box = [value]
        if self.ranks > 1:
            distributed.broadcast_object_list(box)
        return box[0]

    def close(self) -> None:
        """Leaves the other ranks, if there are any."""
        if distributed.is_initialized():
            distributed.destroy_process_group()
