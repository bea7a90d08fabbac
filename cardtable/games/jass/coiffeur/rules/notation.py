"""Coiffeur in words: reading moves, and saying why one is refused."""

from cardtable.games.jass.coiffeur.rules.moves import CHOICES, PASS
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.notation import card_refusal
from cardtable.language import Later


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
