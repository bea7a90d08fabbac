"""The review's one sentence on why a move in Coiffeur fell short.

A seat passes, or chooses a row of the score sheet, which its team can play only once. The facts are
means over rollouts: "written" is the lead that this hand scores, and "left_open" the change in the
value of the unplayed rows.
"""

from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.coiffeur.coach.ideas import CLEARLY_MORE
from cardtable.games.jass.coiffeur.computer.cards import as_partnership
from cardtable.games.jass.coiffeur.rules.moves import PASS, ROW
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.partnership.coach import reasons as card_reasons
from cardtable.language import N_, LazyText


def reason(view: View, mine: MoveValue, best: MoveValue) -> LazyText | None:
    """Return the first reason that the rollouts bear out, or None.

    Cards have Schieber's reasons.
    """
    if mine.move < PASS:
        return card_reasons.reason(as_partnership(view), mine, best)
    written = {"mine": round(mine.facts["written"]), "best": round(best.facts["written"])}
    kept = round(best.facts["left_open"] - mine.facts["left_open"])
    if mine.move == PASS:
        text = N_("Your hand was too good to pass: the better choice writes about {best} points.")
        return LazyText(text, best=written["best"])
    if best.move == PASS:
        text = N_("This row brings about {mine} points now. Passing keeps it for a better hand.")
        return LazyText(text, mine=written["mine"])
    if ROW[mine.move] != ROW[best.move] and kept >= CLEARLY_MORE:
        text = N_("The rows that the better choice leaves open are worth about {points} more.")
        return LazyText(text, points=kept)
    if written["best"] - written["mine"] >= CLEARLY_MORE:
        text = N_("The better choice writes about {best} points, yours {mine}.")
        return LazyText(text, **written)
    return None
