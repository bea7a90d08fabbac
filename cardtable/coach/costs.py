"""These functions work out how many points each idea costs the person, and how that changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cardtable.coach.rating import FEWEST_HANDS, WINDOW
from cardtable.intervals import margin

OTHERS = ""
"""Faults without an idea, and those of the cheaper ideas, are summed under this name."""


class Cost(NamedTuple):
    """Holds the mean loss in the last WINDOW hands, and in those before if there are enough."""

    now: float
    before: float | None
    clear: bool
    """This is true if the change exceeds its 95% margin of error."""


def cost(hands: Sequence[float]) -> Cost:
    """Compare the latest hands with those before, given each hand's lost points, newest first."""
    now, before = np.array(hands[:WINDOW]), np.array(hands[WINDOW : 2 * WINDOW])
    if len(before) < FEWEST_HANDS:
        return Cost(float(now.mean()), None, False)
    error = np.hypot(margin(now), margin(before))
    return Cost(float(now.mean()), float(before.mean()), abs(now.mean() - before.mean()) > error)


def by_idea(
    hands: Sequence[Mapping[str, float]], known: Sequence[str], most: int
) -> dict[str, Cost]:
    """Return the cost of the `most` costly `known` ideas, and then of all the rest as OTHERS."""
    costs = {name: cost([hand.get(name, 0) for hand in hands]) for name in known}
    shown = sorted((n for n in costs if costs[n].now), key=lambda n: -costs[n].now)[:most]
    others = [sum(points for name, points in hand.items() if name not in shown) for hand in hands]
    return {name: costs[name] for name in shown} | {OTHERS: cost(others)}
