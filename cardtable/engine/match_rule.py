"""Match rules decide when a match, which is a series of hands, ends and who has won it.

A side is a team, or a seat in a game without teams. A state is a batch with a row for each hand.
Its `totals` are the match's score before the hand, and its `score` what the hand has added.
"""

from dataclasses import dataclass
from typing import Any, Protocol

from cardtable.engine.batch import Array
from cardtable.engine.errors import RecordError
from cardtable.engine.record import Record, convert

LENGTHS = range(1, 49)
_MOST = 1_000_000


class MatchRule(Protocol):
    """Each game has a match rule. States carry what it reads, so players can allow for it."""

    def standing(self, record: Record) -> list[int]:
        """Return how the match stood before the record's hand, as `TableGame.start` takes it.

        Raise a RecordError if no match can stand like that.
        """

    def totals(self, state: Any) -> Array:
        """Return the match's score with this hand's so far, as [row, side]."""

    def winners(self, state: Any) -> Array:
        """Flag the match's winners as [row, side]. A row has none while its match goes on."""


@dataclass(frozen=True)
class FirstTo(MatchRule):
    """Whoever reaches the target wins. The states must have `totals` and `score`."""

    target: int
    sides: int

    def standing(self, record: Record) -> list[int]:
        totals = [0] * self.sides if record.totals is None else record.totals
        if len(totals) != self.sides or min(totals) < 0:
            raise RecordError(f"'totals' must be {self.sides} numbers, none below 0")
        if max(totals) >= self.target:
            raise RecordError(f"'totals' have already reached the target of {self.target}")
        return totals

    def totals(self, state: Any) -> Array:
        return state.totals + state.score

    def winners(self, state: Any) -> Array:
        return self.totals(state) >= self.target


@dataclass(frozen=True)
class FixedLength(MatchRule):
    """The match has `length` hands, and a draw is shared.

    The states must have `totals`, `score` and `hands_left`.
    """

    length: int
    sides: int
    lowest_wins: bool = False

    def standing(self, record: Record) -> list[int]:
        """Return the totals, and then the number of hands left, counting this one."""
        totals = [0] * self.sides if record.totals is None else record.totals
        least = -_MOST if self.lowest_wins else 0
        if len(totals) != self.sides or not least <= min(totals) <= max(totals) <= _MOST:
            raise RecordError(f"'totals' must be {self.sides} numbers from {least} to {_MOST}")
        played = 0 if record.played is None else convert(record.played, int, "a count in 'played'")
        if not 0 <= played < self.length:
            raise RecordError(f"'played' must be from 0 to {self.length - 1}, not {played}")
        return [*totals, self.length - played]

    def totals(self, state: Any) -> Array:
        return state.totals + state.score

    def winners(self, state: Any) -> Array:
        totals = self.totals(state) * (-1 if self.lowest_wins else 1)
        over = state.finished & (state.hands_left == 1)
        return over[:, None] & (totals == totals.max(1, keepdims=True))

    def played_after(self, state: Any) -> int:
        """Return the next record's `played`, for a state of one row."""
        return self.length - int(state.hands_left[0]) + 1
