"""This module finds a game's computer players by the names that commands and menus use.

A name is a level, a yardstick (a fixed baseline that strength is measured against), a search with
its effort such as `montecarlo-100`, the path of an .onnx file, or somebody's own bot.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from cardtable.engine.errors import SetupError
from cardtable.engine.record import tidy
from cardtable.language import N_, _
from cardtable.players.base import Player, RandomPlayer
from cardtable.players.bots import PythonBot, is_python, is_remote
from cardtable.players.network import Network, NetworkPlayer, bundled_path
from cardtable.players.own_network import load_network

LEVELS = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard"), "master": N_("Master")}
DEFAULT_LEVEL = "hard"
_SEARCHER = re.compile(r"([a-z]+)-([1-9][0-9]{0,3})")
Maker: TypeAlias = Callable[[Any], Player]
"""A maker is a factory: it gets the game under its rules, and returns a player."""


@dataclass(frozen=True)
class Roster:
    """Lists one game's players. Every game also has `random`, .onnx files and Python bots."""

    easy: Maker
    medium: Maker
    hard: Maker
    master: Maker
    network: str = ""
    """This is the name of the bundled network, which is another name for `hard`."""
    other_networks: Sequence[str] = ()
    """These are further bundled networks, each of which is a player of the same name."""
    yardsticks: Mapping[str, Maker] = field(default_factory=dict)
    slow: Sequence[str] = ()
    """These are the yardsticks and further networks that take long over a move."""
    searchers: Mapping[str, Callable[[int], Player]] = field(default_factory=dict)
    """These are asked for as NAME-N, and each gets the effort N."""
    loader: Callable[[Path, Any], Network] = Network
    """This opens an .onnx file that our trainers have written for the game."""
    remote: Callable[[str, Any], Player] | None = None
    """This makes a player of a bot's address, if the game has a protocol for that."""

    @property
    def named(self) -> dict[str, Maker]:
        """Return the makers of all players that have a fixed name."""
        makers = {level: getattr(self, level) for level in LEVELS}
        makers |= {self.network: self.hard} if self.network else {}
        makers |= {name: partial(self._network_player, name) for name in self.other_networks}
        return {**makers, **self.yardsticks, "random": lambda game: RandomPlayer()}

    def _network_player(self, name: str, game: Any) -> Player:
        return NetworkPlayer(self.loader(bundled_path(name), game))

    def is_slow(self, name: str) -> bool:
        """Tell whether that is one of the game's players who take long over a move."""
        asked = _SEARCHER.fullmatch(tidy(name))
        return tidy(name) in ("master", *self.slow) or bool(asked and asked[1] in self.searchers)

    def find(self, name: str) -> Maker | None:
        """Return the maker for a name, however it is typed, or None. No file is opened yet."""
        if (asked := _SEARCHER.fullmatch(tidy(name))) and asked[1] in self.searchers:
            return lambda game: self.searchers[asked[1]](int(asked[2]))
        if is_remote(name):
            return partial(self.remote, name) if self.remote else None
        if is_python(name):
            return partial(PythonBot, name)
        if name.lower().endswith(".onnx"):
            return lambda game: NetworkPlayer(load_network(name, game, self.loader))
        return self.named.get(tidy(name))


def find_maker(name: str, rosters: Mapping[str, Roster]) -> Maker:
    """Return the maker from the first game that has such a player.

    If none has, raise a SetupError that lists the players there are.
    """
    for roster in rosters.values():
        if maker := roster.find(name):
            return maker
    known = [each for roster in rosters.values() for each in roster.named]
    known += [f"{each}-N (N from 1 to 9999)" for r in rosters.values() for each in r.searchers]
    has_remote = any(each.remote for each in rosters.values())
    raise SetupError(
        f"unknown player {name!r} for {' or '.join(rosters)}; "
        f"choose from {', '.join(dict.fromkeys(known))}, the path of an .onnx file, or a bot "
        "as FILE.py:NAME or module:NAME" + (", or a jass-kit bot's address" if has_remote else "")
    )


def level_name(player: str) -> str:
    """Return a level's name in the reader's language, or another player's without its folder."""
    return _(LEVELS[player]) if player in LEVELS else re.split(r"[/\\]", player.rstrip("/"))[-1]
