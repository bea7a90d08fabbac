"""These types describe a match's set-up and the person's stored settings."""

from functools import cached_property
from typing import Any, Literal

import msgspec

from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.games import DEFAULT_GAME, GAMES, make_game, preferences
from cardtable.players.roster import DEFAULT_LEVEL, LEVELS

LONGEST_NAME = 16
_COLLECTIONS = ("friends", "learnt", "steps_done", "guided", "tips_read", "setups", "tables")
"""Each window may change other entries of these settings."""


class Setup(msgspec.Struct, frozen=True):
    """Holds all that starts a match. None means the game's default, or a random seed."""

    game: str
    rules: str | None = None
    players: int | None = None
    options: dict[str, Any] = {}
    level: str = DEFAULT_LEVEL
    partner: str | None = None
    """This is the partner's level, if it differs from the opponents'."""
    seed: int | None = None

    @classmethod
    def of(cls, game: AnyGame) -> "Setup":
        """Return a set-up with that game's rules, at the default level."""
        return cls(game.name, game.rule_set, game.players, game.options)

    @property
    def has_only_levels(self) -> bool:
        """Tell whether every computer is one of the levels, and none a bot or another player."""
        return {self.level, self.partner or self.level} <= {*LEVELS}

    def make_game(self) -> AnyGame:
        """Return the game under these rules, or raise a SetupError if they are impossible."""
        return make_game(self.game, self.rules, self.players, self.options)

    def changed(self, **changes: Any) -> "Setup":
        """Return a copy with those fields replaced. Nothing is checked."""
        return msgspec.structs.replace(self, **changes)

    def under(self, rule_set: str) -> "Setup":
        """Return a copy under that rule set, with no house rules and a legal number of players."""
        setup = self.changed(rules=rule_set, options={})
        try:
            setup.make_game()
        except SetupError:
            return setup.changed(players=None)
        return setup


class SavedSeat(msgspec.Struct, frozen=True):
    """Holds what the person needs to return to their seat at an online table."""

    invitation: str
    token: str
    hosted: bool
    used: float = 0
    """This is when the seat was last seen in a match that is still going on, or 0."""
    left: bool = False
    """This is true once the person has left the table, to which they may still come back."""


class WindowGeometry(msgspec.Struct, frozen=True):
    """Records the window's position and size when it was last closed."""

    position: tuple[int, int]
    size: tuple[int, int]
    maximised: bool
    desktops: list[tuple[int, int]]
    """These were the screens' sizes. On other screens the position may not exist."""


class Settings(msgspec.Struct, dict=True):
    """Holds the person's choices. Each is stored under its field's name, so never rename one."""

    name: str = ""
    portrait: int = 0
    """This is 0 until a portrait is chosen."""
    friends: dict[str, int] = {}
    """Replays take the portraits of the people last met online from here, by name."""
    language: str = ""
    """An empty code means the system's language."""
    look: Literal["modern", "classic"] = "modern"
    speed: Literal["slow", "normal", "fast"] = "normal"
    sound: bool = True
    reduced_motion: bool = False
    full_screen: bool = False
    play_forced: bool = False
    auto_review: bool = True
    """If this is true, each finished hand is reviewed in the background."""
    card_marks: bool = False
    """If this is true, the person's cards are marked with what a newcomer can't see in them."""
    hints: bool = True
    """If this is true, a match against computers offers hints and take-backs."""
    drills: bool = False
    """If this is true, a hand against computers is stopped to ask what the person has counted."""
    has_played: bool | None = None
    """This is the answer to the first launch's question, or None until it has been asked."""
    learnt: dict[str, list[str]] = {}
    """This lists the finished chapters of each game's course."""
    steps_done: dict[str, list[str]] = {}
    """This lists the solved steps of each game's course."""
    preferences: dict[str, Any] = {}
    """These are the games' own settings. Each is stored under its own name."""
    guided: list[str] = []
    """This lists the games whose guide has been seen or skipped."""
    tips_read: dict[str, list[str]] = {}
    """This lists the titles of the tips that have been read in each game's guide."""
    game: str = DEFAULT_GAME
    setups: dict[str, Setup] = {}
    """This holds the set-up that was last chosen for each game."""
    tables: list[SavedSeat] = []
    """These are the person's seats at online tables, the latest first."""
    last_table: SavedSeat | None = None
    """The first release stored just this one seat. It moves to `tables` when those change."""
    window: WindowGeometry | None = None
    best_runs: dict[str, int] = {}
    """This has the most puzzles solved in one streak run, by game."""
    rated_puzzles: dict[str, str] = {}
    """This has the id of the rated puzzle that was opened last, by game. It waits for an answer."""

    @cached_property
    def last_stored(self) -> dict[str, Any]:
        """Return the values that this object last read or saved, as plain JSON by name."""
        return {}

    def get(self, name: str) -> Any:
        """Return the value of a setting or of a game's preference."""
        return self.preferences[name] if name in self.preferences else getattr(self, name)

    def setup_for(self, game: str) -> Setup:
        """Return the set-up that was last chosen for the game, or its default."""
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


def defaults_by_language(language: str) -> dict[str, Any]:
    """Return the default rule sets and preferences for a newcomer who speaks that language."""
    setups = {game: setup for game in GAMES if (setup := usual_setup(game, language)).rules}
    chosen = {name: each.default_for(language) for name, each in preferences().items()}
    return chosen | {"setups": setups}


def usual_setup(game: str, language: str) -> Setup:
    """Return the set-up that a newcomer who speaks that language expects of the game."""
    rule_set = GAMES[game].teller.defaults_by_language.get(language) if game in GAMES else None
    return Setup(game, rule_set)
