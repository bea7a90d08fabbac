"""What each idea costs the person, and how that changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cardtable.study.rating import FEWEST_HANDS, WINDOW

OTHERS = ""
"""The name under which faults without an idea, and the cheaper ideas, are summed."""


class Cost(NamedTuple):
    """Points a hand in the last WINDOW hands, and in those before if there are enough."""

    now: float
    before: float | None
    clear: bool
    """Whether the change exceeds its margin of error."""


def cost(hands: Sequence[float]) -> Cost:
    """From each hand's points, the newest first."""
    now, before = np.array(hands[:WINDOW]), np.array(hands[WINDOW : 2 * WINDOW])
    if len(before) < FEWEST_HANDS:
        return Cost(float(now.mean()), None, False)
    error = 1.96 * np.sqrt(now.var() / len(now) + before.var() / len(before))
    return Cost(float(now.mean()), float(before.mean()), abs(now.mean() - before.mean()) > error)


def by_idea(
    hands: Sequence[Mapping[str, float]], known: Sequence[str], most: int
) -> dict[str, Cost]:
    """The `most` costly of the `known` ideas, and then OTHERS, so that they sum to the total."""
    costs = {name: cost([hand.get(name, 0) for hand in hands]) for name in known}
    shown = sorted((n for n in costs if costs[n].now), key=lambda n: -costs[n].now)[:most]
    others = [sum(points for name, points in hand.items() if name not in shown) for hand in hands]
    return {name: costs[name] for name in shown} | {OTHERS: cost(others)}
