"""The course for beginners has positions to solve, each with the verdict that grades answers."""

from functools import cache

import msgspec

from cardtable.engine.idea import Chapter
from cardtable.engine.record import Record
from cardtable.engine.verdict import Verdict
from cardtable.games import GAMES
from cardtable.paths import ASSETS
from cardtable.storage.settings import Settings

POSITIONS = ASSETS / "course.json"


class Position(msgspec.Struct, frozen=True):
    """Holds an exercise: the seat on turn after the record's moves is to find a sound move."""

    record: Record
    verdict: Verdict


@cache
def positions() -> dict[str, dict[str, list[Position]]]:
    """Load the course's positions, by game and then by the name of a chapter's idea."""
    return msgspec.json.decode(POSITIONS.read_bytes(), type=dict[str, dict[str, list[Position]]])


def unfinished(settings: Settings, game: str) -> list[Chapter]:
    """Return the game's chapters that the person has not finished, in the course's order."""
    return [
        each for each in GAMES[game].course if each.idea.name not in settings.learnt.get(game, ())
    ]
