"""The device that training runs on: CPU or GPU, its precision, and the other processes.

Under torchrun, several processes (ranks) train copies of one network and average their gradients.
Without it there is one rank, and the methods that talk to other ranks change nothing.
"""

import os
from typing import Any

import numpy as np
import torch
from torch import Tensor, distributed, nn

from cardtable.engine.batch import Array
from cardtable.engine.errors import SetupError
from cardtable.training.logits import masked


class Device:
    """A device moves arrays to torch and runs networks, in bfloat16 where the hardware has it.

    Making one sets torch's threads and flushes denormal numbers to zero for the whole process.
    Under torchrun it also joins the other ranks.
    """

    def __init__(self, name: str = "cpu", threads: int = 1) -> None:
        torch.set_num_threads(threads)
        # A confident policy has denormal gradients, which are very slow on Intel CPUs.
        torch.set_flush_denormal(True)
        backend = "gloo"
        if name == "cuda":
            if not torch.cuda.is_available():
                raise SetupError("--device cuda needs a GPU and a CUDA build of torch; found none")
            gpus = torch.cuda.device_count()
            torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", "0")) % gpus)
            # NCCL refuses two ranks on one GPU, whereas Gloo takes their tensors through the CPU.
            if int(os.environ.get("LOCAL_WORLD_SIZE", "1")) <= gpus:
                backend = "nccl"
            self.bfloat16 = torch.cuda.is_bf16_supported()
        else:
            self.bfloat16 = torch.cpu._is_avx512_bf16_supported()
        self.torch_device = torch.device(name)
        if distributed.is_torchelastic_launched() and not distributed.is_initialized():
            distributed.init_process_group(backend)
        self.ranks = distributed.get_world_size() if distributed.is_initialized() else 1
        self.rank = distributed.get_rank() if self.ranks > 1 else 0

    def tensor(self, array: Array) -> Tensor:
        """Return a copy on the device, in the array's own type."""
        return torch.from_numpy(np.array(array, order="C")).to(self.torch_device)

    def tensors(self, **arrays: Array) -> dict[str, Tensor]:
        """Return a copy of each array on the device, under its name."""
        return {name: self.tensor(array) for name, array in arrays.items()}

    def inputs(self, array: Array) -> Tensor:
        """Return features on the device, in the precision that the networks run in."""
        tensor = torch.from_numpy(array).to(self.torch_device)
        return tensor.bfloat16() if self.bfloat16 and tensor.is_floating_point() else tensor

    def forward(self, network: nn.Module, *inputs: Tensor) -> Any:
        """Return the network's output or outputs.

        In bfloat16 the CPU compiles a kernel for each new shape, so the rows are padded to a
        multiple of 64.
        """
        count = len(inputs[0])
        if self.bfloat16 and (missing := -count % 64):
            inputs = tuple(torch.cat([x, x.new_zeros(missing, *x.shape[1:])]) for x in inputs)
        with torch.autocast(self.torch_device.type, torch.bfloat16, enabled=self.bfloat16):
            outputs = network(*inputs)
        return outputs[:count] if isinstance(outputs, Tensor) else [o[:count] for o in outputs]

    def infer(self, network: nn.Module, inputs: Tensor) -> Array:
        """Return a network's one output without gradients, run in parts that fit the cache."""
        with torch.no_grad():
            outputs = [self.forward(network, part) for part in torch.split(inputs, 256)]
        return torch.cat(outputs).cpu().numpy()

    def log_policy(self, network: nn.Module, inputs: Tensor, legal: Tensor) -> Tensor:
        """Return log π(a|s) as [row, move], from the network's first output."""
        return masked(self.forward(network, inputs)[0], legal).log_softmax(1)

    def average(self, tensor: Tensor) -> Tensor:
        """Return the mean over the ranks, which must all call this. It may overwrite `tensor`."""
        if self.ranks > 1:
            distributed.all_reduce(tensor)
        return tensor / self.ranks

    def average_gradients(self, network: nn.Module) -> None:
        """Replace the gradients by their mean over the ranks, in one message."""
        if self.ranks > 1:
            gradients = [p.grad for p in network.parameters() if p.grad is not None]
            mean = self.average(nn.utils.parameters_to_vector(gradients))
            nn.utils.vector_to_parameters(mean, gradients)

    def broadcast(self, value: Any) -> Any:
        """Return rank 0's value on every rank."""
        box = [value]
        if self.ranks > 1:
            distributed.broadcast_object_list(box)
        return box[0]

    def close(self) -> None:
        """Leave the other ranks, if there are any."""
        if distributed.is_initialized():
            distributed.destroy_process_group()
