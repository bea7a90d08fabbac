"""This module gets the lessons for a review's verdicts, and decides which of them are told.

A lesson is a short deduction on why one move beats another, and comes from the game's review model.
A move without one is never called a mistake, and a hand tells no lesson twice.
"""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.lesson import Lesson, spans
from cardtable.engine.verdict import CLEARLY, MISTAKES, MoveValue, Verdict
from cardtable.engine.viewer import Viewer
from cardtable.games import review_model_of
from cardtable.language import LazyText

_ALTERNATIVES = 2
"""A hint compares the best move with one of so many that come next. Equivalents count once."""


def lesson(game: AnyGame, view: SeatView, poor: MoveValue, better: MoveValue) -> Lesson | None:
    """Return why one move is better than another, or None if nothing is sure."""
    return review_model_of(game).lesson(view, poor, better)


def lesson_of(game: AnyGame, view: SeatView, verdict: Verdict) -> Lesson | None:
    """Return the lesson on the move played, or None unless it clearly fell short."""
    chosen = verdict.chosen
    return lesson(game, view, chosen, verdict.best) if chosen.faulty else None


def explained(game: AnyGame, view: SeatView, verdict: Verdict) -> Verdict:
    """Return the verdict with each mistake or blunder that has no lesson as an inaccuracy."""

    def capped(option: MoveValue) -> MoveValue:
        if option.grade not in MISTAKES:
            return option
        taught = option.faulty and lesson(game, view, option, verdict.best)
        return option if taught else replace(option, grade="inaccuracy", caveat="no lesson")

    return replace(verdict, options=[*map(capped, verdict.options)])


def played_explained(game: AnyGame, view: SeatView, verdict: Verdict) -> Verdict:
    """Do as `explained`, but only seek the played move's lesson, which is far quicker.

    If that has none, the moves that lose no more are inaccuracies too.
    """
    chosen = verdict.chosen
    if chosen.grade not in MISTAKES or lesson_of(game, view, verdict):
        return verdict
    options = [
        replace(each, grade="inaccuracy", caveat="no lesson")
        if each.grade in MISTAKES and each.loss <= chosen.loss
        else each
        for each in verdict.options
    ]
    return replace(verdict, options=options)


def intent(game: AnyGame, view: SeatView, move: MoveValue) -> Lesson:
    """Return what the view's seat knew, and what it means by that move."""
    return review_model_of(game).intent(view, move)


def _alternative(game: AnyGame, view: SeatView, verdict: Verdict) -> MoveValue | None:
    """Return a move that a player might well make instead of the best, but is clearly worse.

    It is one of the next best. A move from further down, or one that is ruled out, tempts nobody.
    """
    allowed = review_model_of(game).undominated(view)[0]
    others = [each for each in verdict.options if each.loss > 0 and allowed[each.move]]
    next_best = sorted({each.loss for each in others})[:_ALTERNATIVES]
    worse = (each for each in others if each.loss > max(CLEARLY * each.loss_error, 0.5))
    return next((each for each in worse if each.loss in next_best), None)


class Hint(NamedTuple):
    """Holds what speaks for the best move."""

    lesson: Lesson
    alternative: MoveValue | None
    """This move is named beside it: the one that the lesson speaks of, or one that is as good."""


def hint(game: AnyGame, view: SeatView, verdict: Verdict) -> Hint:
    """Return the best move's lesson against a likely alternative, or else what that move means."""
    worse = _alternative(game, view, verdict)
    if worse and (found := lesson(game, view, worse, verdict.best)):
        return Hint(found, worse)
    equal = next((each for each in verdict.options[1:] if each.as_good), None)
    return Hint(intent(game, view, verdict.best), equal)


def neutral_viewer(game: AnyGame, seat: int) -> Viewer:
    """Return an English viewer in that seat, to whom the others are known by their numbers."""
    return Viewer(names=[f"Seat {each}" for each in range(game.players)], me=seat)


def plain(viewer: Viewer, text: LazyText) -> str:
    """Translate one of a lesson's sentences, without any bold."""
    return "".join(part for part, _bold in spans(viewer, text))


def first_tellings(lessons: Mapping[int, Lesson], viewer: Viewer) -> dict[int, int]:
    """Return for each ply the first whose lesson has the same idea, resting on the same facts."""
    seen: dict[object, int] = {}
    firsts = {}
    for ply, each in sorted(lessons.items()):
        facts = frozenset(plain(viewer, step.text) for step in each.steps)
        firsts[ply] = seen.setdefault((each.idea and each.idea.name, facts), ply)
    return firsts
