"""This module has the types in which a game writes the ideas that its coach teaches.

An idea, such as "Draw trumps first", explains why one move is better than another. It has a test of
the position, and causes: tests of what the review's rollouts measured for the two moves.
`coach.lessons` picks the idea for a mistake.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from cardtable.engine.verdict import MoveValue
from cardtable.language import LazyText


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

    def chances(self, name: str) -> dict[str, int]:
        """Return a fact in per cent, as {less} for the poor move and {more} for the better."""
        poor, better = self.facts(name)
        return {"less": round(100 * poor), "more": round(100 * better)}

    def words(self) -> dict[str, object]:
        """Return the words for placeholders that any sentence may have, such as {better}."""
        return {}

    def say(self, text: str, **words: object) -> LazyText:
        """Return the sentence with the words for its placeholders. Asterisks mark bold text."""
        return LazyText(text, **self.words() | words)


Finding: TypeAlias = Callable[[Any], LazyText | None]
"""A finding gets a game's `Pair`, and returns a sentence only if that is true of it."""


def everywhere(pair: Pair) -> bool:
    """Return True, as the `rule_of_thumb` of an idea that holds wherever it fits."""
    return True


def nowhere(pair: Pair) -> bool:
    """Return False, as the `rule_of_thumb` of an idea that is no such rule."""
    return False


@dataclass(frozen=True)
class Idea:
    """An idea is taught if it `fits` the position, and the rollouts show one of its `causes`."""

    name: str
    """Scripts and stored reviews know it by this, so it must never change."""
    title: str
    fits: Finding
    causes: Sequence[Finding]
    rule_of_thumb: Callable[[Any], object] = nowhere
    """This tells where it holds so often that a best move that breaks it is an exception."""


def idea(
    name: str, title: str, *causes: Finding, rule_of_thumb: Callable[[Any], object] = nowhere
) -> Callable[[Finding], Idea]:
    """Return a decorator that makes an Idea of the function that tests the position."""
    return lambda fits: Idea(name, title, fits, causes, rule_of_thumb)


@dataclass(frozen=True)
class Chapter:
    """A chapter is a lesson of the beginners' course. Its positions go by its idea's name."""

    idea: Idea
    text: str
