"""This module adds to a verdict what its grades alone would hide.

A grade follows from a move's loss. Where little is left to lose, even a move that throws the round
away loses too little for one, and it must not pass as good.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.verdict import CLEARLY, GRADES, MoveValue, grade
from cardtable.games import review_model_of


def with_doubts(game: AnyGame, view: SeatView, options: Sequence[MoveValue]) -> list[MoveValue]:
    """Return the options, of which the first is the best, with a caveat on each dubious one."""
    allowed, best = review_model_of(game).undominated(view)[0], options[0]

    def marked(option: MoveValue) -> MoveValue:
        if not option.sound:
            return option
        if not allowed[option.move]:
            return replace(option, caveat="ruled out")
        is_most = option.loss > max(best.value / 2, CLEARLY * option.loss_error, 0.5)
        return replace(option, caveat="slim chance") if game.wins_are_shares and is_most else option

    return [best, *map(marked, options[1:])]


def with_allowances(game: AnyGame, options: Sequence[MoveValue]) -> list[MoveValue]:
    """Return freshly graded options, with a caveat where a convention has made a grade milder."""
    usual = review_model_of(game).thresholds

    def marked(option: MoveValue) -> MoveValue:
        earned = grade(option.loss, option.loss_error, usual)
        is_milder = GRADES.index(option.grade) < GRADES.index(earned)
        return replace(option, caveat="convention") if is_milder and not option.caveat else option

    return [*map(marked, options)]
