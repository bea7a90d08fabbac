"""The ideas that a coach teaches: rules of thumb that recognise a position and a pair of moves."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from cardtable.engine.verdict import MoveValue
from cardtable.language import LazyText


class Pair:
    """A poor move and a better one. Their facts are means over the deals that fit the view."""

    def __init__(self, poor: MoveValue, better: MoveValue) -> None:
        self.options = poor, better

    def facts(self, name: str) -> tuple[float, float]:
        """Of both moves. One that an older verdict lacks is NaN, so it bears nothing out."""
        poor, better = (each.facts.get(name, math.nan) for each in self.options)
        return poor, better

    def gain(self, name: str) -> float:
        """By how much the better move raises that fact."""
        poor, better = self.facts(name)
        return better - poor

    def chances(self, name: str) -> dict[str, int]:
        """A fact in per cent, for the gaps {less} of the poor move and {more} of the better."""
        poor, better = self.facts(name)
        return {"less": round(100 * poor), "more": round(100 * better)}

    def words(self) -> dict[str, object]:
        """For the gaps that every sentence may have, such as {poor} and {better}."""
        return {}

    def say(self, text: str, **words: object) -> LazyText:
        """Words between asterisks are set in bold."""
        return LazyText(text, **self.words() | words)


Finding: TypeAlias = Callable[[Any], LazyText | None]
"""Gets a game's `Pair`, and gives a sentence only if that is true of it."""


def everywhere(pair: Pair) -> bool:
    """For a rule of thumb that holds wherever its idea fits."""
    return True


def nowhere(pair: Pair) -> bool:
    """For an idea that is no rule of thumb."""
    return False


@dataclass(frozen=True)
class Idea:
    """It is given if it `fits` the position, and the playouts show one of its `causes`."""

    name: str
    """Scripts and stored reviews know it by this, so it must never change."""
    title: str
    fits: Finding
    causes: Sequence[Finding]
    rule_of_thumb: Callable[[Any], object] = nowhere
    """Where it holds so often that a best move which breaks it is called an exception."""


def idea(
    name: str, title: str, *causes: Finding, rule_of_thumb: Callable[[Any], object] = nowhere
) -> Callable[[Finding], Idea]:
    """Makes an Idea of the function that recognises it."""
    return lambda fits: Idea(name, title, fits, causes, rule_of_thumb)


@dataclass(frozen=True)
class Chapter:
    """A lesson of the course for beginners. Its positions are stored under its idea's name."""

    idea: Idea
    text: str
