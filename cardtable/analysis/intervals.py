"""The 95% interval of a mean."""

import numpy as np

from cardtable.engine.batch import Array


def _student(degrees: int) -> float:
    """The 97.5% quantile of Student's t."""
    # With t = √degrees · tan(angle), the density is cos(angle) ** (degrees - 1) on a finite range.
    angles = np.linspace(0, min(np.pi / 2, 8 / degrees**0.5), 10_001)
    density = np.cos(angles) ** (degrees - 1)
    area = np.append(0, np.cumsum(density[1:] + density[:-1]))
    return float(degrees**0.5 * np.tan(np.interp(0.95 * area[-1], area, angles)))


def margin(values: Array) -> float:
    """Half the interval's width; 0 for a single value, which has no interval."""
    count = len(values)
    return float(_student(count - 1) * values.std(ddof=1) / count**0.5) if count > 1 else 0.0
