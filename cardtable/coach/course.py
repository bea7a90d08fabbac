"""This module judges the answers to a step of a course, and keeps track of what has been learnt."""

from typing import Any

from cardtable.engine.course import LEARNER, Attempt, Chapter, Step
from cardtable.games import GAMES
from cardtable.language import LazyText
from cardtable.storage.settings import Settings
from cardtable.tables.match import Match


def judge(step: Step, match: Match) -> dict[int, LazyText | None]:
    """Return for each move that the learner may make why it misses the goal, or None if it doesn't.

    `match` is at the step's position.
    """
    view = match.view(LEARNER)
    moves = step.stage.offered(view) or range(match.game.move_count)
    left = [
        Attempt(step.stage, view, move, match.after(move).view(LEARNER))
        for move in moves
        if match.legal[move]
    ]
    faults: dict[int, LazyText | None] = {each.move: None for each in left}
    for criterion in step.goal:
        faults |= {each.move: criterion(each, left) for each in left}
        left = [each for each in left if faults[each.move] is None]
    return faults


def unfinished(settings: Settings, game: str) -> list[Chapter]:
    """Return the game's chapters that the person has not finished, in the course's order."""
    return [each for each in GAMES[game].course if each.name not in settings.learnt.get(game, ())]


def _step_key(chapter: Chapter, index: int) -> str:
    return f"{chapter.name}/{index + 1}"


def steps_done(settings: Settings, game: str, chapter: Chapter) -> list[bool]:
    """Return for each step of the chapter whether the person has solved it."""
    done = settings.steps_done.get(game, ())
    return [_step_key(chapter, index) in done for index in range(len(chapter.steps))]


def after_step(settings: Settings, game: str, chapter: Chapter, index: int) -> dict[str, Any]:
    """Return the settings that change, by name, when the person solves that step."""
    done = sorted({*settings.steps_done.get(game, ()), _step_key(chapter, index)})
    changes = {"steps_done": settings.steps_done | {game: done}}
    if all(_step_key(chapter, each) in done for each in range(len(chapter.steps))):
        learnt = sorted({*settings.learnt.get(game, ()), chapter.name})
        changes["learnt"] = settings.learnt | {game: learnt}
    return changes
