"""Frozen sets of arrays whose first axis runs over hands."""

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
    """The base of every state and view. One hand is a batch of one row."""

    turn: Array
    """The seat to move in each row, or NOBODY once the hand is over."""

    def __len__(self) -> int:
        return len(self.turn)

    @property
    def finished(self) -> Array:
        """By row: whether the hand is over."""
        return self.turn < 0

    @classmethod
    def _of(cls, arrays: dict[str, Array]) -> Self:
        """A frozen dataclass's own constructor takes longer than a lone hand's whole move."""
        batch = object.__new__(cls)
        object.__setattr__(batch, "__dict__", arrays)
        return batch

    def take(self, rows: Array | list[int]) -> Self:
        """The given rows, which may repeat."""
        rows = np.arange(len(self))[rows]
        return self._of({name: a.take(rows, 0) for name, a in vars(self).items()}).freeze()

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """The rows of all parts, one after another."""
        arrays = {name: np.concatenate([vars(p)[name] for p in parts]) for name in vars(parts[0])}
        return cls._of(arrays).freeze()

    def draft(self, changing: Collection[str] | None = None) -> Self:
        """A copy that may be assigned to until it is frozen: all of it, or the named arrays."""
        arrays = vars(self)
        return self._of(arrays | {name: arrays[name].copy() for name in changing or arrays})

    def freeze(self, changed: Collection[str] | None = None) -> Self:
        """Makes the arrays read-only, so that states can share them: all, or a draft's own."""
        arrays = vars(self)
        for name in changed or arrays:
            arrays[name].setflags(False)
        return self

    def part(self, base: type["Batch"]) -> dict[str, Array]:
        """The arrays that a base class declares."""
        return {name: getattr(self, name) for name in base.__dataclass_fields__}

    def to_bytes(self) -> bytes:
        """Equal for equal batches, which makes it a seed or a key."""
        return b"".join(array.tobytes() for array in vars(self).values())


def seats_from(seats: Array, players: int) -> Array:
    """For each row, all seats in playing order, starting with the given one."""
    return _rotations(players).take(seats, 0, mode="wrap")


@cache
def _rotations(players: int) -> Array:
    return (np.arange(players)[:, None] + np.arange(players)) % players


def pick(weights: Array, rng: Rng) -> Array:
    """One column for each row, drawn in proportion to its weight."""
    if weights.dtype == bool:
        counts = np.count_nonzero(weights, axis=1)
        nth = counts.cumsum() - counts + (rng.random(len(weights)) * counts).astype(np.intp)
        return np.where(counts, np.append(np.flatnonzero(weights), 0)[nth] % weights.shape[1], 0)
    running = np.cumsum(weights, axis=1, dtype=np.float64)
    drawn = rng.random(len(weights)) * running[:, -1]
    return np.argmax(running > drawn[:, None], axis=1)
