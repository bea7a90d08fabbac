"""This module turns a review's verdict into a lesson, which says why one move beats another.

Each game lists ideas, such as "Draw trumps first". A lesson takes the first idea that fits the two
moves and that the rollouts bear out, and gives one sentence on the position and one on the
evidence.
"""

from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import CLEARLY, MoveValue, Verdict
from cardtable.games import review_model_of


def lesson(game: AnyGame, view: SeatView, poor: MoveValue, better: MoveValue) -> Lesson | None:
    """Return why one move is better than another, or None if nothing is sure.

    Without a sure idea the lesson has only a plain reason. If the better move breaks another idea's
    rule of thumb, the lesson begins by calling it an exception.
    """
    review_model = review_model_of(game)
    if hasattr(review_model, "lesson"):
        return review_model.lesson(view, poor, better)  # type: ignore[no-any-return]
    pair, found = review_model.pair(view, poor, better), None
    for idea in review_model.ideas:
        position = idea.fits(pair)
        if position and (cause := next(filter(None, (each(pair) for each in idea.causes)), None)):
            found = Lesson(idea, [], position, cause)
            break
    if not found:
        if (reason := review_model.reason(view, poor, better)) is None:
            return None
        found = Lesson(None, [], reason, reason)
    return found


def lesson_of(game: AnyGame, view: SeatView, verdict: Verdict) -> Lesson | None:
    """Return the lesson on the move played, or None unless it clearly fell short."""
    chosen = verdict.chosen
    return lesson(game, view, chosen, verdict.best) if chosen.faulty else None


def case_for(game: AnyGame, view: SeatView, verdict: Verdict, move: MoveValue) -> Lesson | None:
    """Return a lesson in favour of this move, against the best clearly worse one with an idea.

    If no such move has an idea, the first plain reason is given.
    """
    plain = None
    for each in verdict.options:
        if each.loss - move.loss <= max(CLEARLY * each.loss_error, 0.5):
            continue
        if (found := lesson(game, view, each, move)) and found.idea:
            return found
        plain = plain or found
    return plain
