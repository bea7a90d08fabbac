"""What a review says of one decision."""

from collections.abc import Sequence
from typing import Literal

import msgspec

Grade = Literal["good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = ("good", "inaccuracy", "mistake", "blunder")
MISTAKES = GRADES[2:]
CLEARLY = 1.25
"""A loss counts from so many times its error, since the best of noisy moves looks too good."""


class MoveValue(msgspec.Struct, frozen=True):
    """One legal move. Every error is half the width of a 95% interval."""

    move: int
    value: float
    error: float
    loss: float
    """How far it lies below the best move, over the same deals."""
    loss_error: float
    grade: Grade
    deals: int
    facts: dict[str, float]
    unclear: bool = False
    """Its loss would earn a grade, but may be noise."""

    @property
    def faulty(self) -> bool:
        """Whether the move is known to lose much."""
        return self.grade != "good" and not self.unclear

    @property
    def sound(self) -> bool:
        """Whether the move is known to lose little."""
        return self.grade == "good" and not self.unclear

    def beside(self, best: "MoveValue", fact: str) -> dict[str, int]:
        """A fact of the playouts in per cent, as the {mine} and {best} of a reason."""
        return {"mine": round(100 * self.facts[fact]), "best": round(100 * best.facts[fact])}


class Verdict(msgspec.Struct, frozen=True):
    """Every legal move of a decision, measured on the same imagined deals."""

    options: list[MoveValue]
    """The best comes first."""
    played: int | None
    whereabouts: list[list[float]]
    """By seat and card: the chance that the seat held it."""
    judge: str = ""
    """Names the networks that judged. The first release's verdicts have no name."""

    @property
    def best(self) -> MoveValue:
        return self.options[0]

    @property
    def chosen(self) -> MoveValue:
        """The move played or, in a hint, the best."""
        return self.best if self.played is None else self.option(self.played)

    def option(self, move: int) -> MoveValue:
        return next(option for option in self.options if option.move == move)


def grade(loss: float, error: float, thresholds: tuple[float, ...]) -> Grade:
    """A loss that may be noise is "good", however large."""
    if loss <= CLEARLY * error:
        return "good"
    return GRADES[sum(loss >= threshold for threshold in thresholds)]


def graded(options: Sequence[MoveValue], thresholds: tuple[float, ...]) -> list[MoveValue]:
    """For options in the order of their losses. No move gets a kinder grade than a better one."""
    worst, done = 0, []
    for each in options:
        own = grade(each.loss, each.loss_error, thresholds)
        worst = max(worst, GRADES.index(own))
        unclear = own == "good" and each.loss >= thresholds[0]
        done.append(msgspec.structs.replace(each, grade=GRADES[worst], unclear=unclear))
    return done
