"""Tells a player why a move in Schieber is refused.

A hand opens with a call of the contract, or with a push, which leaves the call to the partner.
"""

from cardtable.games.jass.calls import CALL_NAMES
from cardtable.games.jass.notation import play_refusal
from cardtable.games.jass.partnership.moves import FIRST_CALL, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.language import LazyText


def refusal(view: View, move: int) -> LazyText:
    """Return the rule that an illegal move breaks, for a view of one row."""
    if view.contract[0] >= 0 or move < FIRST_CALL:
        return play_refusal(view, move)
    if move == PUSH:
        return LazyText("After a push the partner must call.")
    offered = ", ".join(name for name, on in zip(CALL_NAMES, view.offers[0], strict=True) if on)
    return LazyText("These rules allow only these contracts: {contracts}.", contracts=offered)
