"""This module has `Batch`, the base of all game states and views, and two array helpers.

The engine plays many hands at once. A batch is a frozen dataclass of NumPy arrays whose first axis
runs over those hands, which are called rows.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Rng: TypeAlias = np.random.Generator

NOBODY = -1


@dataclass(frozen=True, eq=False)
class Batch:
    """Holds many hands as read-only arrays. A single hand is a batch of one row."""

    turn: Array
    """This is the seat to move in each row, or NOBODY once the hand is over."""

    def __len__(self) -> int:
        return len(self.turn)

    @property
    def finished(self) -> Array:
        """Return for each row whether the hand is over."""
        return self.turn < 0

    @classmethod
    def _from_arrays(cls, arrays: dict[str, Array]) -> Self:
        """Make a batch without its constructor, which takes longer than one hand's whole move."""
        batch = object.__new__(cls)
        object.__setattr__(batch, "__dict__", arrays)
        return batch

    def take(self, rows: Array | list[int]) -> Self:
        """Return the rows with these indices, which may repeat, or those that a mask flags."""
        rows = np.arange(len(self))[rows]
        return self._from_arrays({name: a.take(rows, 0) for name, a in vars(self).items()}).freeze()

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Return the rows of all parts, one after another."""
        arrays = {name: np.concatenate([vars(p)[name] for p in parts]) for name in vars(parts[0])}
        return cls._from_arrays(arrays).freeze()

    def draft(self, changing: Collection[str] | None = None) -> Self:
        """Return a copy whose arrays, all or the named ones, are writable until it is frozen."""
        arrays = vars(self)
        return self._from_arrays(
            arrays | {name: arrays[name].copy() for name in changing or arrays}
        )

    def freeze(self, changed: Collection[str] | None = None) -> Self:
        """Make the arrays read-only, all or the named ones, so that states can share them."""
        arrays = vars(self)
        for name in changed or arrays:
            arrays[name].setflags(False)
        return self

    def part(self, base: type["Batch"]) -> dict[str, Array]:
        """Return by name the arrays that a base class declares."""
        return {name: getattr(self, name) for name in base.__dataclass_fields__}

    def to_bytes(self) -> bytes:
        """Return bytes that are equal for equal batches, for use as a seed or a key."""
        return b"".join(array.tobytes() for array in vars(self).values())


def seats_from(seats: Array, players: int) -> Array:
    """Return all seats in playing order, from each row's given seat on, as [row, place]."""
    return _rotations(players).take(seats, 0, mode="wrap")


@cache
def _rotations(players: int) -> Array:
    return (np.arange(players)[:, None] + np.arange(players)) % players


def pick(weights: Array, rng: Rng) -> Array:
    """Sample one column for each row of [row, column] weights, in proportion to them."""
    if weights.dtype == bool:
        counts = np.count_nonzero(weights, axis=1)
        nth = counts.cumsum() - counts + (rng.random(len(weights)) * counts).astype(np.intp)
        return np.where(counts, np.append(np.flatnonzero(weights), 0)[nth] % weights.shape[1], 0)
    running = np.cumsum(weights, axis=1, dtype=np.float64)
    drawn = rng.random(len(weights)) * running[:, -1]
    return np.argmax(running > drawn[:, None], axis=1)
