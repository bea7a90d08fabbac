"""The positions of the course for beginners, each with the verdict that confirms its answer."""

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
    """The seat on turn after the record's moves is to find a sound one."""

    record: Record
    verdict: Verdict


@cache
def positions() -> dict[str, dict[str, list[Position]]]:
    """By game, and by the name of a chapter's idea."""
    return msgspec.json.decode(POSITIONS.read_bytes(), type=dict[str, dict[str, list[Position]]])


def unfinished(settings: Settings, game: str) -> list[Chapter]:
    """In their order."""
    return [
        each for each in GAMES[game].course if each.idea.name not in settings.learnt.get(game, ())
    ]
