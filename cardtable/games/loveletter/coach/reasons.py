"""This module gives the review's one sentence on why a Love Letter move fell short.

It reads the position, and two facts of each move's rollouts: how often the move puts its own player
`out`, and how often it is a `hit` that puts a rival out.
"""

from cardtable.engine.verdict import MoveValue
from cardtable.games.loveletter.rules.cards import GUARD, MOVES, NO_CARD
from cardtable.games.loveletter.rules.view import View
from cardtable.language import N_, LazyText


def reason(view: View, mine: MoveValue, best: MoveValue) -> LazyText | None:
    """Return the first reason that the position and the rollouts bear out, or None."""
    played, better, held = MOVES[mine.move], MOVES[best.move], view.hand[0, 0]
    if played.returned:
        return None
    if mine.facts["out"] - best.facts["out"] >= 0.15:
        text = N_("Your move puts you out in {mine}% of deals, the better one in {best}%.")
        return LazyText(text, **mine.beside(best, "out"))
    target, better_target = ((view.seat[0] + m.offset) % view.players for m in (played, better))
    if better.guess != NO_CARD and view.known[0, better_target] == better.guess:
        return LazyText("A rival’s card was already known to you, so the Guard was sure to hit.")
    if best.facts["hit"] - mine.facts["hit"] >= 0.12:
        if played.card == GUARD and not view.chances[0, target, played.guess]:
            return LazyText("The card that you named could not be in that hand.")
        text = N_("The better move puts a rival out in {best}% of deals, yours in {mine}%.")
        return LazyText(text, **mine.beside(best, "hit"))
    if view.knows_mine.any() and better.card == held != played.card:
        return LazyText("You kept the card that a rival knew.")
    return None
