"""A game's players, by the names that commands and menus use."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from cardtable.engine.errors import SetupError
from cardtable.engine.record import tidy
from cardtable.language import N_, _
from cardtable.players.base import Player, RandomPlayer
from cardtable.players.bots import PythonBot, is_bot, is_python, is_remote
from cardtable.players.network import Network, NetworkPlayer
from cardtable.players.own_network import opened

LEVELS = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard"), "master": N_("Master")}
DEFAULT_LEVEL = "hard"
_SEARCHER = re.compile(r"([a-z]+)-([1-9][0-9]{0,3})")
Maker: TypeAlias = Callable[[Any], Player]
"""Gets the game under its rules."""


@dataclass(frozen=True)
class Roster:
    """Beside these, every game has `random` and any .onnx file that is made for it."""

    easy: Maker
    medium: Maker
    hard: Maker
    master: Maker
    network: str = ""
    """The bundled one, whose name is another for `hard`."""
    yardsticks: Mapping[str, Maker] = field(default_factory=dict)
    searchers: Mapping[str, Callable[[int], Player]] = field(default_factory=dict)
    """Asked for as NAME-N, where N is the effort."""
    loader: Callable[[Path, Any], Network] = Network
    """Opens an .onnx file that our trainers have written for the game."""
    remote: Callable[[str, Any], Player] | None = None
    """Makes a player of a bot's address, if the game has a protocol for that."""

    @property
    def named(self) -> dict[str, Maker]:
        """All but the searchers."""
        makers = {level: getattr(self, level) for level in LEVELS}
        makers |= {self.network: self.hard} if self.network else {}
        return {**makers, **self.yardsticks, "random": lambda game: RandomPlayer()}

    def find(self, name: str) -> Maker | None:
        """However the name is typed. A file is not opened yet."""
        if (asked := _SEARCHER.fullmatch(tidy(name))) and asked[1] in self.searchers:
            return lambda game: self.searchers[asked[1]](int(asked[2]))
        if is_remote(name):
            return partial(self.remote, name) if self.remote else None
        if is_python(name):
            return partial(PythonBot, name)
        if name.lower().endswith(".onnx"):
            return lambda game: NetworkPlayer(opened(Path(name).expanduser(), game, self.loader))
        return self.named.get(tidy(name))


def maker_of(name: str, rosters: Mapping[str, Roster]) -> Maker:
    """From the first game that has such a player. Otherwise the error lists those there are."""
    for roster in rosters.values():
        if maker := roster.find(name):
            return maker
    known = [each for roster in rosters.values() for each in roster.named]
    known += [f"{each}-N (N from 1 to 9999)" for r in rosters.values() for each in r.searchers]
    raise SetupError(
        f"unknown player {name!r} for {' or '.join(rosters)}; "
        f"choose from {', '.join(dict.fromkeys(known))}, the path of an .onnx file, or a bot "
        "as FILE.py:NAME or module:NAME"
        + ", or a jass-kit bot's address"
        * any(each.remote for each in rosters.values())
    )


def is_slow(name: str) -> bool:
    """Whether the player searches or is a stranger, so that a window can't wait for its move."""
    return tidy(name) == "master" or bool(_SEARCHER.fullmatch(tidy(name))) or is_bot(name)


def level_name(player: str) -> str:
    """A level in the reader's language, and any other player without its folder."""
    return _(LEVELS[player]) if player in LEVELS else re.split(r"[/\\]", player.rstrip("/"))[-1]
