"""This module has the base class of the Jass facts, and what their checks read of real cards."""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import Fact
from cardtable.games.jass.deduction.knowledge import Knowledge


@dataclass(frozen=True)
class JassFact(Fact):
    """Holds what the seat knows, from which a Jass fact is worked out."""

    k: Knowledge


def real_hand(state: Any, seat: int) -> int:
    """Return the mask of the cards that a seat really holds."""
    return int(state.hands[0, seat])


def really_out(state: Any) -> int:
    """Return the mask of the cards that the seats which are not on turn really hold."""
    return sum(real_hand(state, seat) for seat in range(4) if seat != state.turn[0])
