"""One sentence on why a move fell short, if the position and the playouts show a sure reason."""

from collections.abc import Callable
from typing import Any

from cardtable.analysis.verdict import Option
from cardtable.engine.game import AnyGame
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import FIRST_CALL, POINTS, TRUMPS, suit_of
from cardtable.games.loveletter.cards import GUARD, MOVES, NO_CARD
from cardtable.language import _


def _compared(text: str, fact: str, mine: Option, best: Option, **more: int) -> str:
    return text.format(
        mine=round(100 * mine.facts[fact]), best=round(100 * best.facts[fact]), **more
    )


def _jass(view: Any, mine: Option, best: Option) -> str | None:
    gap = {name: best.facts[name] - value for name, value in mine.facts.items()}
    if mine.move >= FIRST_CALL:
        text = _("The better call takes about {best} card points for your side, yours {mine}.")
        points = {
            "mine": round(mine.facts["card_points"]),
            "best": round(best.facts["card_points"]),
        }
        return text.format(**points) if gap["card_points"] >= 8 else None
    if gap["match_against"] <= -0.15:
        text = _("After your card you lose every trick in {mine}% of deals, otherwise in {best}%.")
        return _compared(text, "match_against", mine, best)
    if gap["match"] >= 0.15:
        text = _("The better card takes all nine tricks in {best}% of deals, yours in {mine}%.")
        return _compared(text, "match", mine, best)
    if gap["trick"] >= 0.3:
        text = _("The better card wins this trick for you in {best}% of deals, yours in {mine}%.")
        return _compared(text, "trick", mine, best)

    contract, leading = view.contract[0], tricks.LED[view.situation[0]] < 0
    given = int(POINTS[contract, mine.move] - POINTS[contract, best.move])
    rivals = view.possible[0, view.seat[0] - 1] | view.possible[0, view.seat[0] - 3]
    if suit_of(mine.move) == contract != suit_of(best.move):
        return _("You spent a trump, and keeping it for later did better.")
    if (
        leading
        and suit_of(best.move) == contract != suit_of(mine.move)
        and rivals & TRUMPS[contract]
    ):
        return _("The other side could still hold trumps, and the better card draws them.")
    if given >= 3 and mine.facts["trick"] <= 0.25:
        text = _("You put {points} more points in a trick that your side wins in {mine}% of deals.")
        return _compared(text, "trick", mine, best, points=given)
    if given <= -3 and best.facts["trick"] >= 0.75 and not leading:
        text = _(
            "This trick is yours in {best}% of deals, and the better card adds {points} points."
        )
        return _compared(text, "trick", mine, best, points=-given)
    return None


def _love_letter(view: Any, mine: Option, best: Option) -> str | None:
    played, better, held = MOVES[mine.move], MOVES[best.move], view.hand[0, 0]
    if played.returned:
        return None
    if mine.facts["out"] - best.facts["out"] >= 0.15:
        text = _("Your move puts you out in {mine}% of deals, the better one in {best}%.")
        return _compared(text, "out", mine, best)
    target, better_target = ((view.seat[0] + m.offset) % view.players for m in (played, better))
    if better.guess != NO_CARD and view.known[0, better_target] == better.guess:
        return _("A rival’s card was already known to you, so the Guard was sure to hit.")
    if best.facts["hit"] - mine.facts["hit"] >= 0.12:
        if played.card == GUARD and not view.chances[0, target, played.guess]:
            return _("The card that you named could not be in that hand.")
        text = _("The better move puts a rival out in {best}% of deals, yours in {mine}%.")
        return _compared(text, "hit", mine, best)
    if view.knows_mine.any() and better.card == held != played.card:
        return _("You kept the card that a rival knew.")
    return None


_REASONS: dict[str, Callable[[Any, Option, Option], str | None]] = {
    "jass": _jass,
    "loveletter": _love_letter,
}


def why(game: AnyGame, view: Any, mine: Option, best: Option) -> str | None:
    return None if mine.grade == "good" else _REASONS[game.name](view, mine, best)
