"""The games, by the names that records and commands use."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from cardtable.engine import options as check
from cardtable.engine.errors import CardtableError, SetupError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.games.jass.game import Jass
from cardtable.games.loveletter.game import LoveLetter

GAMES: dict[str, type[AnyGame]] = {game.name: game for game in (Jass, LoveLetter)}


def make_game(
    name: str,
    rule_set: str | None = None,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
) -> AnyGame:
    """Equal requests share one object, so that records can be grouped by their game."""
    try:
        return _make_game(name, rule_set, players, msgspec.json.encode(options or {}))
    except (UnicodeError, RecursionError) as error:
        raise SetupError(f"the options can't be read: {error}") from None


@lru_cache(maxsize=256)
def _make_game(name: str, rule_set: str | None, players: int | None, options: bytes) -> AnyGame:
    kind = GAMES[check.one_of("game", name, GAMES)]
    rule_set = kind.rule_sets[0] if rule_set is None else rule_set
    return kind(rule_set, players, msgspec.json.decode(options))


def _players_unsaid(record: Record, game: AnyGame) -> bool:
    """Only where each seat plays for itself can tables differ in size."""
    return record.players is None and len(set(game.sides)) == game.players


def game_of(record: Record) -> AnyGame:
    game = make_game(record.game, record.rules, record.players, record.options)
    if record.totals and _players_unsaid(record, game):
        return make_game(record.game, record.rules, len(record.totals), record.options)
    return game


def explained(error: CardtableError, record: Record) -> CardtableError:
    """A record's refusal, with the assumption that may have caused it."""
    if isinstance(error, SetupError) or not _players_unsaid(record, game := game_of(record)):
        return error
    return type(error)(f"{error} (The record has no 'players', and was read with {game.players}.)")
