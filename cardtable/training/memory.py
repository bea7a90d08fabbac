"""Stores of training examples, each a tuple of tensors with one row an example."""

from abc import ABC, abstractmethod

import numpy as np
import torch
from torch import Tensor

from cardtable.engine.batch import Array, Rng


class Memory(ABC):
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.seen = 0
        self.columns: list[Tensor] = []

    @abstractmethod
    def _slots(self, numbers: Array, rng: Rng) -> Array:
        """Where the examples of these running numbers go; past the capacity means nowhere."""

    def add(self, examples: tuple[Tensor, ...], rng: Rng) -> None:
        if not self.columns:
            self.columns = [part.new_empty(self.capacity, *part.shape[1:]) for part in examples]
        slots = self._slots(self.seen + np.arange(len(examples[0])), rng)
        self.seen += len(slots)
        # Two examples for one slot could leave it with parts of each.
        slots, rows = np.unique(slots, return_index=True)
        kept = slots < self.capacity
        for column, part in zip(self.columns, examples, strict=True):
            column[torch.from_numpy(slots[kept])] = part[torch.from_numpy(rows[kept])]

    def sample(self, count: int, rng: Rng) -> list[Tensor]:
        rows = torch.from_numpy(rng.integers(min(self.seen, self.capacity), size=count))
        return [column.index_select(0, rows.to(column.device)) for column in self.columns]


class Replay(Memory):
    """The latest examples."""

    def _slots(self, numbers: Array, rng: Rng) -> Array:
        return numbers % self.capacity


class Reservoir(Memory):
    """An even sample of all examples, until a new one's chance to enter falls to `recency`."""

    def __init__(self, capacity: int, recency: float) -> None:
        super().__init__(capacity)
        self.horizon = int(capacity / recency) if recency else 2**62

    def _slots(self, numbers: Array, rng: Rng) -> Array:
        drawn = rng.integers(np.minimum(numbers + 1, self.horizon))
        return np.where(numbers < self.capacity, numbers, drawn)
