"""The level that suits a person: a gentle one for a newcomer, and another after a clear run."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from cardtable.engine.game import AnyGame
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES
from cardtable.language import N_, _
from cardtable.players.roster import LEVELS
from cardtable.storage.rows import StoredMatch
from cardtable.storage.settings import Settings, Setup
from cardtable.storage.store import Store

HAS_PLAYED, TEACH_ME = N_("Yes, I have"), N_("No, teach me")
"""These are the answers to the first launch's question."""
_CLEAR, _SHORTEST_RUN = 0.1, 3
"""A run is clear if it is at least so long, and has at most this chance among equal players."""
_LOOKED_AT = 100


class Suggestion(NamedTuple):
    """Holds the set-up at another level, with the label of a button that leads there."""

    setup: Setup
    label: str


def is_first_launch(settings: Settings, store: Store) -> bool:
    """Return whether the person has yet to be asked if they have played before."""
    return settings.has_played is None and not (settings.learnt or store.match_count())


def welcome_question(game: AnyGame) -> str:
    """Return the first launch's question."""
    return _("Have you played {game} before?").format(game=game.title)


def for_a_newcomer(settings: Settings) -> dict[str, Any]:
    """Return the settings that change, by name, for someone who has never played."""
    level = next(iter(LEVELS))
    setups = {game: settings.setup_for(game).changed(level=level) for game in GAMES}
    return {"has_played": False, "card_marks": True, "setups": setups}


def _run(matches: Sequence[StoredMatch], setup: Setup, won: bool) -> int:
    """Count the latest matches of the game that went that way at the set-up's level.

    A win with help ends a run of wins.
    """
    finished = (
        match
        for match in matches
        if match.setup.game == setup.game
        and match.won is not None
        and not (match.online or match.day)
    )
    alike = lambda m: m.setup.level == setup.level and m.won == won and not (won and m.assisted)
    return sum(1 for _match in takewhile(alike, finished))


def suggestion(store: Store, setup: Setup, viewer: Viewer) -> Suggestion | None:
    """Return the next level up or down after a clear run of wins or losses, if there is one."""
    if setup.level not in LEVELS:
        return None
    levels, matches = list(LEVELS), store.matches(0, _LOOKED_AT)
    even = 1 / len(set(setup.make_game().sides))
    for won, chance, step in ((True, even, 1), (False, 1 - even, -1)):
        count, index = _run(matches, setup, won), levels.index(setup.level) + step
        if count >= _SHORTEST_RUN and chance**count <= _CLEAR and index in range(len(levels)):
            words = {"count": count, "level": viewer.say(LEVELS[levels[index]])}
            label = viewer.say("{count} losses in a row: try {level}", **words)
            if won:
                label = viewer.say("{count} wins in a row: try {level}", **words)
            return Suggestion(setup.changed(level=levels[index]), label)
    return None
