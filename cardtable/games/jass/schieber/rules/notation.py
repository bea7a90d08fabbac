"""Jass in words: reading deals and moves, and saying why a move is refused."""

from cardtable.engine.errors import RecordError
from cardtable.engine.record import tidy
from cardtable.games.jass.calls import CALL_NAMES
from cardtable.games.jass.notation import HOW_TO_WRITE, card_refusal
from cardtable.games.jass.schieber.rules.moves import FIRST_CALL, MOVE_NAMES, PUSH
from cardtable.games.jass.schieber.rules.view import View
from cardtable.language import Later

_MOVES = {name.lower(): move for move, name in enumerate(MOVE_NAMES)}


def read_move(text: str) -> int:
    """Its number, or an error that says how moves are written."""
    move = _MOVES.get(tidy(text))
    if move is None:
        calls = ", ".join(MOVE_NAMES[FIRST_CALL:])
        raise RecordError(f"no such move; {HOW_TO_WRITE}, and the calls are {calls}")
    return move


def refusal(view: View, move: int) -> Later:
    """The rule that an illegal move breaks."""
    if view.contract[0] >= 0:
        return (
            card_refusal(view, move)
            if move < FIRST_CALL
            else Later("The contract is already called.")
        )
    if move < FIRST_CALL:
        return Later("The contract must be called before a card is played.")
    if move == PUSH:
        return Later("After a push the partner must call.")
    offered = (name for name, on in zip(CALL_NAMES, view.offers[0], strict=True) if on)
    return Later(
        "These rules allow only these contracts: {contracts}.", contracts=", ".join(offered)
    )
