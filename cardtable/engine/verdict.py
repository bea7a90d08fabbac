"""What a review says of one decision."""

from typing import Literal

import msgspec

Grade = Literal["good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = ("good", "inaccuracy", "mistake", "blunder")
MISTAKES = GRADES[2:]
_CLEARLY = 1.25


class Option(msgspec.Struct, frozen=True):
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

    def beside(self, best: "Option", fact: str) -> dict[str, int]:
        """A fact of the playouts in per cent, as the {mine} and {best} of a reason."""
        return {"mine": round(100 * self.facts[fact]), "best": round(100 * best.facts[fact])}


class Verdict(msgspec.Struct, frozen=True):
    """Every legal move of a decision, measured on the same imagined deals."""

    options: list[Option]
    """The best comes first."""
    played: int | None
    whereabouts: list[list[float]]
    """By seat and card: the chance that the seat held it."""

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def chosen(self) -> Option:
        """The move played or, in a hint, the best."""
        return self.best if self.played is None else self.option(self.played)

    def option(self, move: int) -> Option:
        return next(option for option in self.options if option.move == move)


def grade(loss: float, error: float, thresholds: tuple[float, ...]) -> Grade:
    """A loss that may be noise is "good", however large."""
    if loss <= _CLEARLY * error:
        return "good"
    return GRADES[sum(loss >= threshold for threshold in thresholds)]
