"""This module computes the 95% confidence interval of a mean, by Student's t-distribution.

The arena, the search and the review take their margins of error from here.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray


@cache
def critical_value(count: int) -> float:
    """Return the interval's half-width in standard errors, for `count` values, two or more."""
    degrees = count - 1
    # With t = √degrees · tan(angle), the density is cos(angle) ** (degrees - 1) on a finite range.
    angles = np.linspace(0, min(np.pi / 2, 8 / degrees**0.5), 10_001)
    density = np.cos(angles) ** (degrees - 1)
    area = np.append(0, np.cumsum(density[1:] + density[:-1]))
    return float(degrees**0.5 * np.tan(np.interp(0.95 * area[-1], area, angles)))


def standard_error(values: NDArray[Any]) -> float:
    """Return the standard error of the mean of two or more values."""
    return float(values.std(ddof=1) / len(values) ** 0.5)


def margin(values: NDArray[Any]) -> float:
    """Return half the width of the mean's interval, or 0 for a single value."""
    return critical_value(len(values)) * standard_error(values) if len(values) > 1 else 0.0


def interval(
    values: NDArray[Any], least: float = -np.inf, most: float = np.inf
) -> tuple[float, float] | tuple[None, None]:
    """Return the two ends of the mean's interval, kept within these bounds.

    Values that are all equal tell nothing about their spread, so they have no interval.
    """
    if np.allclose(values, values[0]):
        return None, None
    mean, error = float(values.mean()), margin(values)
    return max(mean - error, least), min(mean + error, most)
