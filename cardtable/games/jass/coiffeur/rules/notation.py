"""Tells a player why a move in Coiffeur is refused.

Before the cards are played, each seat in turn passes or chooses a row of the score sheet that its
team has not yet played. The row settles the contract.
"""

from cardtable.games.jass.coiffeur.rules.moves import CHOICES, PASS
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.notation import play_refusal
from cardtable.language import LazyText


def refusal(view: View, move: int) -> LazyText:
    """Return the rule that an illegal move breaks, for a view of one hand."""
    if view.contract[0] >= 0 or move < PASS:
        return play_refusal(view, move)
    if move == PASS:
        return LazyText("Everyone has passed, so you must choose.")
    if CHOICES[view.sheet.shape[2]][move]:
        return LazyText("Your side has already played that row.")
    return LazyText("This sheet has no such row.")
