"""This is the registry of games, by the names that records and commands use.

The rest of the program gets a game, its computer players, its texts and its review from here. Each
game registers one `Package`, which holds all of these.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from cardtable.engine import options as check
from cardtable.engine.errors import CardtableError, SetupError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.engine.telling import AnyTeller
from cardtable.engine.viewer import Preference, Viewer
from cardtable.games import loveletter
from cardtable.games.jass import coiffeur, differenzler, schieber
from cardtable.games.jass.schieber import kit_protocol as kit_protocol
from cardtable.games.package import Package, ReviewModel
from cardtable.players.base import Player
from cardtable.players.bots import is_bot, is_remote
from cardtable.players.roster import Maker, find_maker

GAMES: dict[str, Package] = {}
"""This holds each game's package by its name, in the order of the menu."""


def register(package: Package) -> None:
    """Make a game known to every command, table and screen."""
    GAMES[package.game.name] = package


register(schieber.PACKAGE)
register(coiffeur.PACKAGE)
register(differenzler.PACKAGE)
register(loveletter.PACKAGE)
DEFAULT_GAME = next(iter(GAMES))


def make_game(
    name: str,
    rule_set: str | None = None,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
) -> AnyGame:
    """Return the game under these rules, or raise a SetupError. None stands for the default.

    Equal requests share one object, so that records can be grouped by their game.
    """
    try:
        return _make_game(name, rule_set, players, msgspec.json.encode(options or {}))
    except (UnicodeError, RecursionError, TypeError) as error:
        raise SetupError(f"the options can't be read: {error}") from None


@lru_cache(maxsize=256)
def _make_game(name: str, rule_set: str | None, players: int | None, options: bytes) -> AnyGame:
    kind = GAMES[check.one_of("game", name, GAMES)].game
    rule_set = kind.rule_sets[0] if rule_set is None else rule_set
    return kind(rule_set, players, msgspec.json.decode(options))


def game_for(
    seated: Iterable[str | None],
    name: str,
    rule_set: str | None,
    players: int | None,
    options: Mapping[str, Any],
) -> AnyGame:
    """Return the game as `make_game` does, for a table with the players named in `seated`.

    If one is a remote bot of the library jass-kit, that library's rules become the default.
    """
    is_kit_game = check.one_of("game", name, GAMES) == kit_protocol.GAME.name
    if is_kit_game and rule_set is None and any(each and is_remote(each) for each in seated):
        rule_set, options = kit_protocol.RULES, kit_protocol.OPTIONS | dict(options)
    return make_game(name, rule_set, players, options)


def _lacks_player_count(record: Record, game: AnyGame) -> bool:
    """Tell whether the record omits `players` in a game without teams, whose tables can vary."""
    return record.players is None and not game.in_teams


def game_of(record: Record) -> AnyGame:
    """Return the game under the record's own rules."""
    game = make_game(record.game, record.rules, record.players, record.options)
    if record.totals and _lacks_player_count(record, game):
        return make_game(record.game, record.rules, len(record.totals), record.options)
    return game


def explained(error: CardtableError, record: Record) -> CardtableError:
    """Return a record's error, with the assumed number of players if that may have caused it."""
    if isinstance(error, SetupError) or not _lacks_player_count(record, game := game_of(record)):
        return error
    return type(error)(f"{error} (The record has no 'players', and was read with {game.players}.)")


def check_player(name: str, game: AnyGame | None = None) -> Maker:
    """Return the named player's factory, or raise a SetupError if the game has no such player.

    Without a `game`, any game's player will do.
    """
    return find_maker(name, {each: GAMES[each].roster for each in ([game.name] if game else GAMES)})


def is_slow(name: str) -> bool:
    """Tell whether the player thinks long or is somebody's bot, so a window can't wait."""
    return is_bot(name) or any(each.roster.is_slow(name) for each in GAMES.values())


def make_player(name: str, game: AnyGame) -> Player:
    """Load a computer player by its name: a level, a yardstick, a network's path or a bot."""
    return check_player(name, game)(game)


@lru_cache(maxsize=32)
def player_for(name: str, game: AnyGame) -> Player:
    """Return the player as `make_player` does, but load it once for each process and game."""
    return make_player(name, game)


def teller_of(game: AnyGame, viewer: Viewer) -> AnyTeller:
    """Return the teller, which turns the game's events into pictures and words for a viewer."""
    return GAMES[game.name].teller(game, viewer)


def review_model_of(game: AnyGame) -> ReviewModel:
    """Return what the game's review measures, or raise a SetupError if it has no review."""
    if (review_model := GAMES[game.name].review_model) is None:
        raise SetupError(f"{game.title} has no review")
    return review_model


def preferences() -> dict[str, Preference]:
    """Return the settings that all games offer, by name."""
    return {each.name: each for game in GAMES.values() for each in game.teller.preferences}
