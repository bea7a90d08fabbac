"""The players, by the names that commands and menus use."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import tidy
from cardtable.paths import MODELS
from cardtable.players.base import Player, RandomPlayer
from cardtable.players.counter import Counter
from cardtable.players.montecarlo import MonteCarlo
from cardtable.players.network import Network, NetworkPlayer

DEFAULT_LEVEL = "hard"
NETWORKS = {"jass": "jassformer", "loveletter": "nfsp"}
_MONTE_CARLO = re.compile(r"montecarlo-([1-9][0-9]{0,3})")


def bundled_network(game: AnyGame) -> Network:
    return Network(MODELS / f"{NETWORKS[game.name]}.onnx", game)


def _hard(game: AnyGame) -> Player:
    return NetworkPlayer(bundled_network(game))


_PLAYERS: dict[str, dict[str, Callable[[Any], Player]]] = {
    "jass": {
        "hard": _hard,
        "jassformer": _hard,
        "random": lambda game: RandomPlayer(),
    },
    "loveletter": {
        "hard": _hard,
        "nfsp": _hard,
        "random": lambda game: RandomPlayer(),
        "counter": lambda game: Counter(game.edition),
    },
}


def is_slow(name: str) -> bool:
    """Whether the player searches, so that a window can't wait for its move."""
    return tidy(name) == "master" or bool(_MONTE_CARLO.fullmatch(tidy(name)))


def make_player(name: str, game: AnyGame) -> Player:
    if name.lower().endswith(".onnx"):
        return NetworkPlayer(Network(Path(name).expanduser(), game))
    known = _PLAYERS[game.name]
    if tidy(name) in known:
        return known[tidy(name)](game)
    if game.name == "jass" and (match := _MONTE_CARLO.fullmatch(tidy(name))):
        return MonteCarlo(int(match[1]))
    allowed = [*known, *(["montecarlo-N (N from 1 to 9999)"] if game.name == "jass" else [])]
    raise SetupError(
        f"unknown {game.title} player {name!r}; "
        f"choose from {', '.join(allowed)}, or the path of an .onnx file"
    )
