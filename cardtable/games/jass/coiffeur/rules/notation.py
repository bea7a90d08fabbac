"""Coiffeur in words: reading moves, and saying why one is refused."""

from cardtable.games.jass.coiffeur.rules.moves import CHOICES, PASS
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.notation import card_refusal
from cardtable.language import LazyText


def refusal(view: View, move: int) -> LazyText:
    """The rule that an illegal move breaks."""
    if view.contract[0] >= 0:
        return (
            card_refusal(view, move) if move < PASS else LazyText("The contract is already called.")
        )
    if move < PASS:
        return LazyText("The contract must be called before a card is played.")
    if move == PASS:
        return LazyText("Everyone has passed, so you must choose.")
    if CHOICES[view.sheet.shape[2]][move]:
        return LazyText("Your side has already played that row.")
    return LazyText("This sheet has no such row.")
