"""The games, by the names that records and commands use."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from cardtable.engine import options as check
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
    return _make_game(name, rule_set, players, msgspec.json.encode(options or {}))


@lru_cache(maxsize=256)
def _make_game(name: str, rule_set: str | None, players: int | None, options: bytes) -> AnyGame:
    kind = GAMES[check.one_of("game", name, GAMES)]
    rule_set = kind.rule_sets[0] if rule_set is None else rule_set
    return kind(rule_set, players, msgspec.json.decode(options))


def game_of(record: Record) -> AnyGame:
    return make_game(record.game, record.rules, record.players, record.options)
