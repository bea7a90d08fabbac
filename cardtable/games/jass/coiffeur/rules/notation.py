"""Coiffeur in words: reading moves, and saying why one is refused."""

from cardtable.engine.errors import RecordError
from cardtable.engine.record import tidy
from cardtable.games.jass.coiffeur.rules.moves import CHOICES, MOVE_NAMES, PASS
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.notation import HOW_TO_WRITE, card_refusal
from cardtable.language import Later

_MOVES = {name.lower(): move for move, name in enumerate(MOVE_NAMES)}


def read_move(text: str) -> int:
    """Its number, or an error that says how moves are written."""
    if (move := _MOVES.get(tidy(text))) is None:
        raise RecordError(
            f"no such move; {HOW_TO_WRITE}, and a choice is pass or a row, such as hearts, "
            "'slalom obenabe' or 'joker 7 hearts'"
        )
    return move


def refusal(view: View, move: int) -> Later:
    """The rule that an illegal move breaks."""
    if view.contract[0] >= 0:
        return card_refusal(view, move) if move < PASS else Later("The contract is already called.")
    if move < PASS:
        return Later("The contract must be called before a card is played.")
    if move == PASS:
        return Later("Everyone has passed, so you must choose.")
    if CHOICES[view.sheet.shape[2]][move]:
        return Later("Your side has already played that row.")
    return Later("This sheet has no such row.")
