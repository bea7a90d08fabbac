"""This module has the base class of the Jass facts, and what their checks read of real cards."""

from dataclasses import dataclass
from typing import Any, Self

from cardtable.engine.lesson import Step
from cardtable.games.jass.deduction.knowledge import Knowledge


@dataclass(frozen=True)
class JassFact:
    """Implements the `Fact` protocol. Make one with `find`, which checks it against the view."""

    k: Knowledge

    @classmethod
    def find(cls, k: Knowledge, *fields: Any) -> Self | None:
        """Return the fact with these fields if the seat's view bears it out, or else None."""
        fact = cls(k, *fields)
        return fact if fact.known() else None

    def known(self) -> bool:
        """Tell whether the seat's view bears the fact out."""
        raise NotImplementedError

    @property
    def certain(self) -> bool:
        """Tell whether it must be true. Otherwise it is likely."""
        return True

    def holds(self, state: Any) -> bool:
        """Tell whether it is true of the real cards."""
        raise NotImplementedError

    def step(self) -> Step:
        """Return the fact's sentence and evidence."""
        raise NotImplementedError


def real_hand(state: Any, seat: int) -> int:
    """Return the mask of the cards that a seat really holds."""
    return int(state.hands[0, seat])


def really_out(state: Any) -> int:
    """Return the mask of the cards that the seats which are not on turn really hold."""
    return sum(real_hand(state, seat) for seat in range(4) if seat != state.turn[0])
