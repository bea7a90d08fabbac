"""This module has the types in which a game writes the ideas that its coach teaches.

An idea, such as "Draw trumps first", is the rule behind a lesson. A game's review model chooses it
from the position, and from what the review's rollouts measured for a poor and a better move.
"""

import math
from dataclasses import dataclass

from cardtable.engine.verdict import MoveValue


class Pair:
    """Holds a poor move and a better one of the same position. Each game adds its own terms.

    A move's facts are named measurements of its rollouts, averaged over the sampled deals.
    """

    def __init__(self, poor: MoveValue, better: MoveValue) -> None:
        self.options = poor, better

    def facts(self, name: str) -> tuple[float, float]:
        """Return a fact of the poor and of the better move.

        One that an older verdict lacks is NaN, so it bears nothing out.
        """
        poor, better = (each.facts.get(name, math.nan) for each in self.options)
        return poor, better

    def gain(self, name: str) -> float:
        """Return by how much the better move raises that fact."""
        poor, better = self.facts(name)
        return better - poor


@dataclass(frozen=True)
class Idea:
    """An idea is a rule of play that lessons teach, and by which puzzles and costs are grouped."""

    name: str
    """Scripts and stored reviews know it by this, so it must never change."""
    title: str
