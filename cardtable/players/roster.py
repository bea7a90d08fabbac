"""A game's players, by the names that commands and menus use."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from cardtable.engine.errors import SetupError
from cardtable.engine.record import tidy
from cardtable.language import N_, _
from cardtable.players.base import Player, RandomPlayer
from cardtable.players.network import Network, NetworkPlayer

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
    """Opens an .onnx file for the game."""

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
        if name.lower().endswith(".onnx"):
            return lambda game: NetworkPlayer(self.loader(Path(name).expanduser(), game))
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
        f"choose from {', '.join(dict.fromkeys(known))}, or the path of an .onnx file"
    )


def is_slow(name: str) -> bool:
    """Whether the player searches, so that a window can't wait for its move."""
    return tidy(name) == "master" or bool(_SEARCHER.fullmatch(tidy(name)))


def level_name(player: str) -> str:
    """A level in the reader's language, and any other player as it was typed."""
    return _(LEVELS[player]) if player in LEVELS else player
