"""When a match ends, and who has won it."""

from dataclasses import dataclass
from typing import Any, Protocol

from cardtable.engine.batch import Array
from cardtable.engine.errors import RecordError
from cardtable.engine.record import Record, convert

LENGTHS = range(1, 49)
_MOST = 1_000_000


class MatchRule(Protocol):
    """A game's own. Its states carry what the rule reads, so that play and search can mind it."""

    def standing(self, record: Record) -> list[int]:
        """The match before the record's hand, as `start` takes it, or a RecordError."""

    def totals(self, state: Any) -> Array:
        """Rows by sides: the match's score with this hand's so far."""

    def winners(self, state: Any) -> Array:
        """Rows by sides: all false while the match goes on."""


@dataclass(frozen=True)
class FirstTo(MatchRule):
    """Whoever reaches the target wins. For states with `totals` and `score`."""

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
    """So many hands, and a draw is shared. For states with `totals`, `score` and `hands_left`."""

    length: int
    sides: int
    lowest_wins: bool = False

    def standing(self, record: Record) -> list[int]:
        """The totals, and then the hands left with this one."""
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
        """The next record's `played`, for a state of one row."""
        return self.length - int(state.hands_left[0]) + 1
