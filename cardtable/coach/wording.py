"""This module puts a review's grades, figures and comments into words for the screens.

An `option` is one legal move with its value and its loss against the best move. A `teller` is a
game's source of sentences for one viewer, in that viewer's language.
"""

from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.lesson import Lesson
from cardtable.engine.telling import AnyTeller
from cardtable.engine.verdict import Grade, MoveValue
from cardtable.games import review_model_of
from cardtable.language import N_, LazyText

NAMES: dict[Grade, str] = {
    "good": N_("Good"),
    "inaccuracy": N_("Inaccuracy"),
    "mistake": N_("Mistake"),
    "blunder": N_("Blunder"),
}
SIGNS: dict[Grade, str] = {"good": "", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}


def grade_name(option: MoveValue) -> str:
    """Return the name of the move's grade, still to be translated."""
    return N_("Unclear") if option.unclear else NAMES[option.grade]


def figure(value: float, game: AnyGame) -> str:
    """Return a move's value as text in the game's own unit, which is points or per cent."""
    return f"{value:.0f}%" if game.wins_are_shares else f"{round(value):+}".replace("-", "−")


def why(game: AnyGame, view: SeatView, mine: MoveValue, best: MoveValue) -> LazyText | None:
    """Return one sentence on why a move fell short, or None if it didn't or no reason is sure."""
    return None if mine.grade == "good" else review_model_of(game).reason(view, mine, best)


def cost(teller: AnyTeller, option: MoveValue) -> str:
    """Return a sentence with the move's loss and its margin of error."""
    text = N_("That cost about {loss} ± {error} points.")
    if teller.game.wins_are_shares:
        text = N_("That cost about {loss} ± {error} percentage points.")
    return teller.viewer.say(text, loss=round(option.loss), error=max(round(option.loss_error), 1))


def comment(teller: AnyTeller, view: SeatView, option: MoveValue, best: MoveValue) -> str:
    """Return all that the review says of a move: any reason, and what it cost."""
    if option.unclear:
        return teller.viewer.say("The playouts differ too much to tell what this move cost.")
    if reason := why(teller.game, view, option, best):
        return f"{teller.viewer.say(reason)} {cost(teller, option)}"
    if option.grade != "good":
        return cost(teller, option)
    if option.loss == 0:
        return teller.viewer.say("No other move did better.")
    return teller.viewer.say("The gap to the best move is small, or within the margin of error.")


def title_of(teller: AnyTeller, lesson: Lesson | None, better: int, picture: object) -> str:
    """Return a lesson's heading: the title of its idea or, without one, the better move."""
    if lesson and lesson.idea:
        return teller.viewer.say(lesson.idea.title)
    return teller.viewer.say("Better: {move}", move=teller.move_name(better, picture))
