"""This module puts a review's grades, figures and comments into words for the screens.

An `option` is one legal move with its value and its loss against the best move. A `teller` is a
game's source of sentences for one viewer, in that viewer's language.
"""

from collections.abc import Iterable
from typing import NamedTuple

from cardtable.coach.lessons import lesson, lesson_of, plain
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.lesson import Lesson
from cardtable.engine.telling import AnyTeller
from cardtable.engine.verdict import MISTAKES, Caveat, Grade, MoveValue, Verdict
from cardtable.engine.viewer import Viewer
from cardtable.language import N_

NAMES: dict[Grade, str] = {
    "good": N_("Good"),
    "inaccuracy": N_("Inaccuracy"),
    "mistake": N_("Mistake"),
    "blunder": N_("Blunder"),
}
SIGNS: dict[Grade, str] = {"good": "", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_CAVEATS: dict[Caveat, str] = {
    "ruled out": N_("the cards rule it out"),
    "slim chance": N_("wastes a slim chance"),
    "no lesson": N_("no simple reason"),
    "styles": N_("depends on playing style"),
    "convention": N_("the best breaks a convention"),
}
_DOUBTS: dict[Caveat, str] = {
    "ruled out": N_("Little is lost, but the known cards rule the move out."),
    "slim chance": N_("Little is lost, but that is most of a slim chance."),
}


def grade_name(option: MoveValue) -> str:
    """Return the name of the move's grade, still to be translated."""
    if option.dubious:
        return N_("Dubious")
    return N_("Unclear") if option.unclear else NAMES[option.grade]


def figure(value: float, game: AnyGame) -> str:
    """Return a move's value as text in the game's own unit, which is points or per cent."""
    return f"{value:.0f}%" if game.wins_are_shares else f"{round(value):+}".replace("-", "−")


def value_of(option: MoveValue, best: MoveValue, game: AnyGame) -> str:
    """Return a move's value as the best move's less its loss, so that the whole numbers add up."""
    value = round(best.value) - round(option.loss)
    return figure(max(value, 0) if game.wins_are_shares else value, game)


class Cost(NamedTuple):
    """Holds a move's loss as every screen gives it, such as 9, "wins" and "in 100 rounds"."""

    figure: int
    unit: str
    basis: str


def cost_of(teller: AnyTeller, option: MoveValue) -> Cost:
    """Return the move's loss as a whole number, in the game's unit."""
    viewer, loss = teller.viewer, round(option.loss)
    if teller.game.wins_are_shares:
        return Cost(loss, viewer.counted("win", "wins", loss), viewer.say("in 100 rounds"))
    return Cost(loss, viewer.counted("point", "points", loss), viewer.say("on average"))


def cost(teller: AnyTeller, option: MoveValue) -> str:
    """Return a sentence with the move's loss, which follows one that names the move."""
    words = cost_of(teller, option)._asdict()
    return teller.viewer.say("That costs {figure} {unit} {basis}.", **words)


def comparison(viewer: Viewer, alternative: MoveValue, name: str) -> str:
    """Return the sentence on how a hint's move stands to its alternative, which has that name."""
    if alternative.as_good:
        return viewer.say("“{move}” is about as good.", move=name)
    return viewer.say("It is better than “{move}”.", move=name)


def own_cost(teller: AnyTeller, option: MoveValue) -> str:
    """Return a sentence with the move's loss, which can open a text."""
    words = cost_of(teller, option)._asdict()
    return teller.viewer.say("This move costs {figure} {unit} {basis}.", **words)


def caveat_of(option: MoveValue, verdict: Verdict) -> str:
    """Return the untranslated few words on why a grade doesn't follow from the loss, if so."""
    if option.unclear:
        return N_("too uncertain to grade")
    # Bundled and older verdicts lack caveats. Only a missing lesson puts their grades out of order.
    is_out_of_order = option.grade == "inaccuracy" and any(
        each.grade in MISTAKES and each.loss < option.loss for each in verdict.options
    )
    return _CAVEATS.get(option.caveat or ("no lesson" if is_out_of_order else ""), "")


def doubt(viewer: Viewer, option: MoveValue) -> str:
    """Return a sentence on what speaks against a dubious move, or nothing for any other."""
    return viewer.say(_DOUBTS[option.caveat]) if option.dubious else ""


def all_sound(verdicts: Iterable[Verdict]) -> bool:
    """Tell whether every move played is known to be good."""
    return all(each.chosen.sound for each in verdicts)


def without_faults(viewer: Viewer, verdicts: Iterable[Verdict]) -> str:
    """Sum up moves of which none is faulty. They are praised only if all are known to be good."""
    caveats = {each.chosen.caveat for each in verdicts if not each.chosen.sound}
    if "ruled out" in caveats:
        return viewer.say("Little was lost, but the known cards ruled out a move.")
    if "slim chance" in caveats:
        return viewer.say("Little was lost, but a move wasted a slim chance.")
    if caveats:
        return viewer.say("No clear fault, but not every move could be graded.")
    return viewer.say("The coach found nothing to correct.")


def standing(teller: AnyTeller, option: MoveValue, verdict: Verdict) -> str:
    """Return the note on a move in a list of all, such as "Played · Mistake · −9"."""
    viewer, loss = teller.viewer, cost_of(teller, option).figure
    grade = viewer.say("Best") if option is verdict.best else viewer.say(grade_name(option))
    played = viewer.say("Played") if option.move == verdict.played else ""
    why = (caveat := caveat_of(option, verdict)) and viewer.say(caveat)
    return " · ".join(filter(None, (played, grade, f"−{loss}" if loss else "", why)))


def comment(teller: AnyTeller, view: SeatView, option: MoveValue, best: MoveValue) -> str:
    """Return what a move cost and the steps of any lesson, but not the lesson's conclusion."""
    viewer = teller.viewer
    if option.unclear:
        return viewer.say("Too much depends on the unseen cards to tell what this cost.")
    if option.dubious:
        return doubt(viewer, option)
    if option.faulty:
        found = lesson(teller.game, view, option, best)
        steps = [plain(viewer, step.text) for step in found.steps] if found else []
        return " ".join([own_cost(teller, option), *steps])
    text = viewer.say("The gap to the best move is small, or within the margin of error.")
    if option.loss == 0:
        text = viewer.say("No other move did better.")
    if teller.measure_name(view) == viewer.say(teller.measured):
        return text
    for_the_match = viewer.say(
        "What counts here is the match. If that is nearly won or lost, even giving points away "
        "changes little."
    )
    return f"{text} {for_the_match}"


def commentary(teller: AnyTeller, view: SeatView, verdict: Verdict, picture: object) -> str:
    """Return all that a review says of the move played: its cost, and any lesson's conclusion."""
    viewer, chosen = teller.viewer, verdict.chosen
    if not (found := lesson_of(teller.game, view, verdict)):
        return comment(teller, view, chosen, verdict.best)
    played = viewer.say("Played: {move}.", move=teller.move_name(chosen.move, picture))
    conclusion = plain(viewer, found.advice), plain(viewer, found.reason)
    return " ".join([played, cost(teller, chosen), *conclusion])


def title_of(teller: AnyTeller, lesson: Lesson | None, better: int, picture: object) -> str:
    """Return a lesson's heading: the title of its idea or, without one, the better move."""
    if lesson and lesson.idea:
        return teller.viewer.say(lesson.idea.title)
    return teller.viewer.say("Better: {move}", move=teller.move_name(better, picture))
