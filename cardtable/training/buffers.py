"""Training samples, and the replay and reservoir buffers that keep them between batches."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from cardtable.engine.batch import Array, Rng

Samples = dict[str, Tensor]
"""Samples are named tensors, each with one row for each sample."""


def size(samples: Samples) -> int:
    """Return the number of rows, where `len` would count the tensors."""
    return len(next(iter(samples.values())))


def select(samples: Samples, rows: Array) -> Samples:
    """Return a copy of the rows with these indices."""
    index = torch.from_numpy(rows)
    return {name: part.index_select(0, index.to(part.device)) for name, part in samples.items()}


def joined(parts: Sequence[Samples]) -> Samples:
    """Return the rows of all parts, in order."""
    return {name: torch.cat([part[name] for part in parts]) for name in parts[0]}


def minibatches(samples: Samples, count: int, rng: Rng) -> Iterator[Samples]:
    """Shuffle and split into exactly `count` parts, so that every process takes as many steps."""
    return (select(samples, rows) for rows in np.array_split(rng.permutation(size(samples)), count))


class Buffer(ABC):
    """A buffer keeps up to `capacity` of the samples that it has `seen`. A subclass says which."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.seen = 0
        self.samples: Samples = {}

    @abstractmethod
    def _slots(self, numbers: Array, rng: Rng) -> Array:
        """Return a slot for each sample's running number. One past the capacity drops it."""

    def add(self, samples: Samples, rng: Rng) -> None:
        """Store the samples. The first call allocates the whole capacity."""
        slots = self._slots(self.seen + np.arange(size(samples)), rng)
        self.seen += len(slots)
        # Two samples for one slot could leave it with parts of each.
        slots, rows = np.unique(slots, return_index=True)
        kept = slots < self.capacity
        for name, part in select(samples, rows[kept]).items():
            if name not in self.samples:
                self.samples[name] = part.new_empty(self.capacity, *part.shape[1:])
            self.samples[name][torch.from_numpy(slots[kept])] = part

    def sample(self, count: int, rng: Rng) -> Samples:
        """Draw samples uniformly, with replacement."""
        return select(self.samples, rng.integers(min(self.seen, self.capacity), size=count))


class ReplayBuffer(Buffer):
    """This ring buffer keeps the latest samples."""

    def _slots(self, numbers: Array, rng: Rng) -> Array:
        return numbers % self.capacity


class ReservoirBuffer(Buffer):
    """This buffer keeps a uniform choice of all samples (reservoir sampling; Vitter, 1985).

    A new sample's chance to enter never falls below `recency`, which then favours the later ones.
    """

    def __init__(self, capacity: int, recency: float) -> None:
        super().__init__(capacity)
        self.horizon = int(capacity / recency) if recency else 2**62

    def _slots(self, numbers: Array, rng: Rng) -> Array:
        drawn = rng.integers(np.minimum(numbers + 1, self.horizon))
        return np.where(numbers < self.capacity, numbers, drawn)
