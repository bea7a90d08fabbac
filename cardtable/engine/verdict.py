"""This module holds and grades a verdict, which is what a review finds about one decision.

`coach.evaluation` measures each legal move by rollouts on deals sampled to fit the seat's view. A
move's loss against the best move then earns it a grade, from "good" to "blunder".
"""

from collections.abc import Sequence
from typing import Literal

import msgspec

Grade = Literal["good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = ("good", "inaccuracy", "mistake", "blunder")
MISTAKES = GRADES[2:]
Caveat = Literal["", "ruled out", "slim chance", "no lesson", "styles", "convention"]
"""A caveat says why a move's grade is not the whole story. Stored verdicts hold these names.

The first two mark a move that loses too little for a grade, and yet is not good: exact reasoning
rules it out, or it gives up most of a small chance to win. The others say why a grade is milder
than the loss: the coach has no lesson, a style of play favours the move, or the best move breaks a
convention.
"""
CLEARLY = 1.25
"""A loss counts from so many times its error, since the best of noisy moves looks too good."""


class MoveValue(msgspec.Struct, frozen=True):
    """Holds the figures of one legal move. Every error is half the width of a 95% interval."""

    move: int
    value: float
    error: float
    loss: float
    """This is how far it lies below the best move, over the same deals."""
    loss_error: float
    grade: Grade
    deals: int
    facts: dict[str, float]
    """These are the means of what its rollouts measured, such as whether it won the trick."""
    unclear: bool = False
    """This is true if its loss would earn a grade, but may be noise."""
    caveat: Caveat = ""

    @property
    def dubious(self) -> bool:
        """Tell whether the move loses little, but something else is known to speak against it."""
        return self.caveat in ("ruled out", "slim chance")

    @property
    def faulty(self) -> bool:
        """Tell whether the move is known to lose much."""
        return self.grade != "good" and not self.unclear

    @property
    def sound(self) -> bool:
        """Tell whether the move is known to lose little, and nothing else speaks against it."""
        return self.grade == "good" and not self.unclear and not self.dubious

    @property
    def as_good(self) -> bool:
        """Tell whether the move is sound, and its loss is noise or rounds to nothing."""
        return self.sound and self.loss <= max(CLEARLY * self.loss_error, 0.5)


class Verdict(msgspec.Struct, frozen=True):
    """Holds every legal move of a decision, measured on the same sampled deals."""

    options: list[MoveValue]
    """These are the legal moves, with the best first."""
    played: int | None
    whereabouts: list[list[float]]
    """This is the chance that a seat held a card, as [seat, card]."""
    judge: str = ""
    """This is a fingerprint of the networks used. The first release's verdicts have none."""
    first_loss: float | None = None
    """This is the played move's loss in the review's first stage, if a second has replaced it."""

    @property
    def rated_loss(self) -> float:
        """Return the loss that ratings count. They are calibrated on the first stage's."""
        return self.chosen.loss if self.first_loss is None else self.first_loss

    @property
    def best(self) -> MoveValue:
        """Return the best move."""
        return self.options[0]

    @property
    def chosen(self) -> MoveValue:
        """Return the move played or, in a hint, the best."""
        return self.best if self.played is None else self.option(self.played)

    def option(self, move: int) -> MoveValue:
        """Return the figures of that move."""
        return next(option for option in self.options if option.move == move)


def grade(loss: float, error: float, thresholds: tuple[float, ...]) -> Grade:
    """Return the grade of a loss, given the losses at which the three bad grades begin.

    A loss that may be noise is "good", however large.
    """
    if loss <= CLEARLY * error:
        return "good"
    return GRADES[sum(loss >= threshold for threshold in thresholds)]


def graded(options: Sequence[MoveValue], thresholds: tuple[float, ...]) -> list[MoveValue]:
    """Return the options with their grades. They must come in the order of their losses.

    No move gets a kinder grade than a better one.
    """
    worst, done = 0, []
    for each in options:
        own = grade(each.loss, each.loss_error, thresholds)
        worst = max(worst, GRADES.index(own))
        unclear = own == "good" and each.loss >= thresholds[0]
        done.append(msgspec.structs.replace(each, grade=GRADES[worst], unclear=unclear))
    return done


def as_chances(options: Sequence[MoveValue]) -> list[MoveValue]:
    """Return the options with their values between 0 and 100, for a game that values chances.

    A value is estimated as the best move's less a loss, which may come from fewer deals. That
    difference can leave the range, whose nearer end is then always closer to the truth.
    """
    return [
        msgspec.structs.replace(each, value=min(max(each.value, 0.0), 100.0)) for each in options
    ]
