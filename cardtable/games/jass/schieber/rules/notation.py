"""Jass in words: reading deals and moves, and saying why a move is refused."""

from cardtable.games.jass.calls import CALL_NAMES
from cardtable.games.jass.notation import card_refusal
from cardtable.games.jass.partnership.moves import FIRST_CALL, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.language import LazyText


def refusal(view: View, move: int) -> LazyText:
    """The rule that an illegal move breaks."""
    if view.contract[0] >= 0:
        return (
            card_refusal(view, move)
            if move < FIRST_CALL
            else LazyText("The contract is already called.")
        )
    if move < FIRST_CALL:
        return LazyText("The contract must be called before a card is played.")
    if move == PUSH:
        return LazyText("After a push the partner must call.")
    offered = (name for name, on in zip(CALL_NAMES, view.offers[0], strict=True) if on)
    return LazyText(
        "These rules allow only these contracts: {contracts}.", contracts=", ".join(offered)
    )
