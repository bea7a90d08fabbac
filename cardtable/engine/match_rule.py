"""When a match ends, and who has won it."""

from dataclasses import dataclass
from typing import Any, Protocol

from cardtable.engine.batch import Array
from cardtable.engine.errors import RecordError
from cardtable.engine.record import Record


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
