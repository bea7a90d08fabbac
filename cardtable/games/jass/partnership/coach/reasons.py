"""The review's one sentence on why a move fell short, in a Jass of two teams.

It compares the facts of the move that was made with those of the best one. They are means over
rollouts on sampled deals: "won" is reaching the target score, "match" is taking all nine tricks,
and "trick" is taking the open one.
"""

from cardtable.engine.verdict import MoveValue
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import POINTS, TRUMPS, suit_of
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.moves import FIRST_CALL
from cardtable.games.jass.partnership.state import View
from cardtable.language import N_, LazyText


def reason(view: View, mine: MoveValue, best: MoveValue) -> LazyText | None:
    """Return the first reason that the position and the rollouts bear out, or None."""
    gap = {name: best.facts[name] - value for name, value in mine.facts.items()}
    if gap.get("won", 0) >= 0.05:
        text = N_("The better move wins the match now in {best}% of deals, yours in {mine}%.")
        return LazyText(text, **mine.beside(best, "won"))
    if mine.move >= FIRST_CALL:
        text = N_("The better call takes about {best} card points for your side, yours {mine}.")
        taken = {"mine": round(mine.facts["card_points"]), "best": round(best.facts["card_points"])}
        return LazyText(text, **taken) if gap["card_points"] >= 8 else None
    if gap["match_against"] <= -0.15 and not view.no_match_bonus[0]:
        text = N_("After your card you lose every trick in {mine}% of deals, otherwise in {best}%.")
        return LazyText(text, **mine.beside(best, "match_against"))
    if gap["match"] >= 0.15 and not view.no_match_bonus[0]:
        text = N_("The better card takes all nine tricks in {best}% of deals, yours in {mine}%.")
        return LazyText(text, **mine.beside(best, "match"))
    if gap["trick"] >= 0.3:
        text = N_("The better card wins this trick for you in {best}% of deals, yours in {mine}%.")
        return LazyText(text, **mine.beside(best, "trick"))

    contract, leading = view.contract[0], tricks.LED[view.situation[0]] < 0
    given = int(POINTS[contract, mine.move] - POINTS[contract, best.move])
    rivals = view.possible[0, view.seat[0] - 1] | view.possible[0, view.seat[0] - 3]
    if conventions.winners_after_a_turn(view)[0, [mine.move, best.move]].tolist() == [True, False]:
        return LazyText("Your card would have been the best of its suit after the direction turns.")
    if suit_of(mine.move) == contract != suit_of(best.move):
        return LazyText("You spent a trump, and keeping it for later did better.")
    draws_trumps = leading and suit_of(best.move) == contract != suit_of(mine.move)
    if draws_trumps and rivals & TRUMPS[contract]:
        return LazyText("The other side could still hold trumps, and the better card draws them.")
    if given >= 3 and mine.facts["trick"] <= 0.25:
        text = N_(
            "You put {points} more points in a trick that your side wins in {mine}% of deals."
        )
        return LazyText(text, points=given, **mine.beside(best, "trick"))
    if given <= -3 and best.facts["trick"] >= 0.75 and not leading:
        text = N_(
            "This trick is yours in {best}% of deals, and the better card adds {points} points."
        )
        return LazyText(text, points=-given, **mine.beside(best, "trick"))
    return None
