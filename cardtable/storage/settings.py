"""A match's set-up, and the person's lasting choices."""

from functools import cached_property
from typing import Any, Literal

import msgspec

from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.games import DEFAULT_GAME, GAMES, make_game, preferences
from cardtable.players.roster import DEFAULT_LEVEL

LONGEST_NAME = 16
_COLLECTIONS = ("friends", "learnt", "guided", "setups", "tables")
"""Each window may change other entries of these settings."""


class Setup(msgspec.Struct, frozen=True):
    """All that starts a match. What is None is left to the game, or to chance for the seed."""

    game: str
    rules: str | None = None
    players: int | None = None
    options: dict[str, Any] = {}
    level: str = DEFAULT_LEVEL
    partner: str | None = None
    """The partner's level, if it differs from the opponents'."""
    seed: int | None = None

    @classmethod
    def of(cls, game: AnyGame) -> "Setup":
        """That game's rules, at the default level."""
        return cls(game.name, game.rule_set, game.players, game.options)

    def make_game(self) -> AnyGame:
        """Raises a SetupError if there is no such game or table."""
        return make_game(self.game, self.rules, self.players, self.options)

    def changed(self, **changes: Any) -> "Setup":
        """A copy with those fields replaced. Nothing is checked."""
        return msgspec.structs.replace(self, **changes)

    def under(self, rule_set: str) -> "Setup":
        """Drops the house rules, and the number of players too if the rule set forbids it."""
        setup = self.changed(rules=rule_set, options={})
        try:
            setup.make_game()
        except SetupError:
            return setup.changed(players=None)
        return setup


class LastTable(msgspec.Struct, frozen=True):
    """The way back to an online seat."""

    invitation: str
    token: str
    hosted: bool
    used: float = 0
    """When the seat was last seen in a match that is still going on, or 0."""


class Placement(msgspec.Struct, frozen=True):
    """Where the window was left."""

    position: tuple[int, int]
    size: tuple[int, int]
    maximised: bool
    desktops: list[tuple[int, int]]
    """The screens' sizes then. On other screens the place may not exist."""


class Settings(msgspec.Struct, dict=True):
    """Each is stored under its field's name, so a name must never change."""

    name: str = ""
    portrait: int = 0
    """0 until one is chosen."""
    friends: dict[str, int] = {}
    """The portraits of the people last met online, by name, for the replays of their hands."""
    language: str = ""
    """Empty for the system's."""
    look: Literal["modern", "classic"] = "modern"
    speed: Literal["slow", "normal", "fast"] = "normal"
    sound: bool = True
    reduced_motion: bool = False
    full_screen: bool = False
    play_forced: bool = False
    auto_review: bool = True
    """Whether each finished hand is reviewed in the background."""
    learnt: dict[str, list[str]] = {}
    """By game: the chapters of its course that have been finished."""
    preferences: dict[str, Any] = {}
    """The games' own settings. Each is stored by its name, as these are."""
    guided: list[str] = []
    """The games whose guide has been seen or skipped."""
    game: str = DEFAULT_GAME
    setups: dict[str, Setup] = {}
    """The last one chosen for each game."""
    tables: list[LastTable] = []
    """The latest first."""
    last_table: LastTable | None = None
    """The first release's only one. It moves to `tables` when those change."""
    window: Placement | None = None

    @cached_property
    def last_stored(self) -> dict[str, Any]:
        """The values as this object last read or saved them, as plain JSON by name."""
        return {}

    def get(self, name: str) -> Any:
        """A setting or a game's preference."""
        return self.preferences[name] if name in self.preferences else getattr(self, name)

    def setup_for(self, game: str) -> Setup:
        """The last one chosen, or the game's default."""
        return self.setups.get(game, Setup(game))


def _three_way_merge(base: Any, mine: Any, theirs: Any) -> Any:
    """Merge two lists, or two dictionaries, entry by entry. In a conflict `mine` wins."""
    base = base if type(base) is type(mine) else type(mine)()
    if isinstance(mine, list):
        kept = [each for each in mine if each in theirs or each not in base]
        return kept + [each for each in theirs if each not in base and each not in mine]
    result = {key: value for key, value in theirs.items() if key not in base and key not in mine}
    for key, value in mine.items():
        if isinstance(value, list) and isinstance(theirs.get(key), list):
            result[key] = _three_way_merge(base.get(key), value, theirs[key])
        else:
            result[key] = theirs.get(key, value) if value == base.get(key) else value
    return result


def merged(name: str, before: Any, after: Any, stored: Any) -> Any:
    """Return what to store when a window changes a setting from `before` to `after`.

    A collection keeps what other windows have changed in the `stored` value, unless it is being
    emptied. All values are plain JSON.
    """
    if name in _COLLECTIONS and after and type(stored) is type(after):
        return _three_way_merge(before, after, stored)
    return after


def customs(language: str) -> dict[str, Any]:
    """The settings that a newcomer expects in that language."""
    rules = {name: package.teller.customs.get(language) for name, package in GAMES.items()}
    setups = {game: Setup(game, rule_set) for game, rule_set in rules.items() if rule_set}
    chosen = {name: p.customs.get(language, p.default) for name, p in preferences().items()}
    return chosen | {"setups": setups}
