"""These helpers select rows, so that one copy of a rule is quick for many hands and for one.

A game's state is a batch of arrays with one row for each hand. A lone hand's row is the plain
number 0. All that a rule then reads are NumPy's scalars, which compute ten times as fast as arrays
of one element. So a rule indexes with `rows`, adds axes with `[..., None]`, counts axes from the
end, and narrows its rows only through `having`.
"""

from typing import Any, TypeAlias

import numpy as np

from cardtable.engine.batch import Array, Batch

Rows: TypeAlias = Any
"""This is an array of distinct row indices in order, or the number 0 for a lone hand."""


def all_rows(batch: Batch) -> Rows:
    """Return the index of every row of the batch."""
    return 0 if (count := len(batch.turn)) == 1 else np.arange(count)


def span(batch: Batch, rows: Rows) -> Any:
    """Return the cheapest index for these rows. What it reads may share the array's memory."""
    return slice(None) if type(rows) is np.ndarray and len(rows) == len(batch.turn) else rows


def having(condition: Any, *values: Any) -> tuple[Any, ...] | None:
    """Return each of the values at the rows where the condition holds, or None if none does."""
    if not condition.ndim:
        return values if condition else None
    if len(at := condition.nonzero()[0]) in (0, len(condition)):
        return values if len(at) else None
    return tuple(each[at] for each in values)


def anywhere(condition: Any) -> bool:
    """Tell whether the condition holds in some row."""
    return bool(condition.any() if condition.ndim else condition)


def either(condition: Any, this: Any, otherwise: Any) -> Array:
    """Choose as `np.where` does, between values of one type, but quickly for a lone hand."""
    if condition.ndim:
        return np.where(condition, this, otherwise)
    return this if condition else otherwise
