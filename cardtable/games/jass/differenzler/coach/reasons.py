"""The review's one sentence on why a move in Differenzler fell short.

It compares the facts of the move that was made with those of the best one. They are means over
rollouts: "over", "under" and "exact" say how the seat's card points end against its prediction, and
"trick" that it takes the open trick.
"""

from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.language import N_, LazyText


def _of_a_prediction(mine: MoveValue, best: MoveValue) -> LazyText | None:
    if mine.move > best.move and mine.facts["under"] > 0.5:
        text = N_("Too high: you fall short of this prediction in {mine}% of deals.")
        return LazyText(text, **mine.beside(best, "under"))
    if mine.move < best.move and mine.facts["over"] > 0.5:
        text = N_("Too low: you take more than this prediction in {mine}% of deals.")
        return LazyText(text, **mine.beside(best, "over"))
    return None


def reason(view: View, mine: MoveValue, best: MoveValue) -> LazyText | None:
    """Return the first reason that the position and the rollouts bear out, or None."""
    if mine.move >= PREDICT:
        return _of_a_prediction(mine, best)
    gap = {name: value - best.facts[name] for name, value in mine.facts.items()}
    need = int(view.prediction[0] - view.card_points[0, view.seat[0]])
    if gap["trick"] >= 0.3 and need <= 0:
        text = N_("You needed no more points, and your card takes this trick in {mine}% of deals.")
        return LazyText(text, **mine.beside(best, "trick"))
    if gap["trick"] <= -0.3 and gap["card_points"] < 0 < need and gap["under"] > 0:
        text = N_(
            "You still needed points, and the better card takes this trick in {best}% of deals."
        )
        return LazyText(text, **mine.beside(best, "trick"))
    if gap["exact"] <= -0.15 and not view.secret[0]:
        text = N_("The better card hits your prediction in {best}% of deals, yours in {mine}%.")
        return LazyText(text, **mine.beside(best, "exact"))
    if gap["over"] >= 0.1 and gap["card_points"] > 0:
        text = N_(
            "Your card leads to too many points in {mine}% of deals, the better one in {best}%."
        )
        return LazyText(text, **mine.beside(best, "over"))
    if gap["under"] >= 0.1 and gap["card_points"] < 0:
        text = N_(
            "Your card leads to too few points in {mine}% of deals, the better one in {best}%."
        )
        return LazyText(text, **mine.beside(best, "under"))
    return None
