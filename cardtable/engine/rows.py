"""Choosing rows, so that one copy of a rule is quick for thousands of hands and for one.

A lone hand's row is the plain number 0. All that a rule then reads are NumPy's scalars, which
compute ten times as fast as arrays of one element. So a rule indexes with `rows`, adds axes with
`[..., None]`, counts axes from the end, and narrows its rows only through `having`.
"""

from typing import Any, TypeAlias

import numpy as np

from cardtable.engine.batch import Array, Batch

Rows: TypeAlias = Any
"""Distinct rows in order, or the number 0."""


def all_rows(batch: Batch) -> Rows:
    """Every row of the batch."""
    return 0 if (count := len(batch.turn)) == 1 else np.arange(count)


def span(batch: Batch, rows: Rows) -> Any:
    """The cheapest index for these rows. What it reads may be the array itself."""
    return slice(None) if type(rows) is np.ndarray and len(rows) == len(batch.turn) else rows


def having(condition: Any, *values: Any) -> tuple[Any, ...] | None:
    """The values, each by row, where the condition holds. None if it holds nowhere."""
    if not condition.ndim:
        return values if condition else None
    if len(at := condition.nonzero()[0]) in (0, len(condition)):
        return values if len(at) else None
    return tuple(each[at] for each in values)


def anywhere(condition: Any) -> bool:
    """Whether it holds in some row."""
    return bool(condition.any() if condition.ndim else condition)


def either(condition: Any, this: Any, otherwise: Any) -> Array:
    """As `np.where`, for values of one type."""
    return (
        np.where(condition, this, otherwise) if condition.ndim else this if condition else otherwise
    )
