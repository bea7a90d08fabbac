"""The puzzle rating is an Elo rating, in which each rated attempt is a game against its puzzle."""

from collections.abc import Iterable

from cardtable.storage.puzzles import Attempt

START = 1200.0
FEWEST = 10
"""A rating is shown from so many rated attempts on."""
_FIRST_STEP, _LEAST_STEP = 160, 24
"""Elo's factor K falls from the first to the least, so that a new rating soon finds its level."""


class PuzzleRating:
    """Holds the rating after each rated attempt. It is worked out afresh, and never stored."""

    def __init__(self, attempts: Iterable[Attempt]) -> None:
        self.value = START
        self.history: list[tuple[float, float]] = []
        """This has the time of each rated attempt, and the rating after it."""
        for number, each in enumerate((each for each in attempts if each.rated), 1):
            expected = 1 / (1 + 10 ** ((each.puzzle_rating - self.value) / 400))
            self.value += max(_FIRST_STEP / number**0.5, _LEAST_STEP) * (each.solved - expected)
            self.history.append((each.time, self.value))

    @property
    def missing(self) -> int:
        """Return how many more rated attempts it takes until the rating is shown."""
        return max(FEWEST - len(self.history), 0)

    @property
    def first_shown(self) -> float | None:
        """Return the Unix time from which there is a rating to show, or None if there is none."""
        return None if self.missing else self.history[FEWEST - 1][0]

    def since(self, start: float) -> list[float]:
        """Return the shown rating as it was at that Unix time, or at first, and each one since."""
        shown = self.history[FEWEST - 1 :]
        before = sum(when < start for when, _value in shown)
        return [value for _when, value in shown[max(before - 1, 0) :]]
