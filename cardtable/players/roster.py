"""The players, by the names that commands and menus use."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import tidy
from cardtable.paths import MODELS
from cardtable.players.base import Player, RandomPlayer
from cardtable.players.beginners import ByTheBook, ClubPlayer, Forgetful
from cardtable.players.counter import Counter
from cardtable.players.imagination import Imagination, JassImagination, LoveLetterImagination
from cardtable.players.montecarlo import MonteCarlo
from cardtable.players.network import Network, NetworkPlayer
from cardtable.players.search import Effort, Master

LEVELS = ("easy", "medium", "hard", "master")
DEFAULT_LEVEL = "hard"
NETWORKS = {"jass": "jassformer", "loveletter": "nfsp"}
_MONTE_CARLO = re.compile(r"montecarlo-([1-9][0-9]{0,3})")


def bundled_path(game: AnyGame) -> Path:
    return MODELS / f"{NETWORKS[game.name]}.onnx"


def bundled_network(game: AnyGame) -> Network:
    return Network(bundled_path(game), game)


def _hard(game: AnyGame) -> Player:
    return NetworkPlayer(bundled_network(game))


def imagination(game: Any) -> Imagination:
    return _IMAGINATIONS[game.name](game, bundled_network(game))


def _master(game: AnyGame) -> Player:
    return Master(game, imagination(game), _EFFORTS[game.name])


_IMAGINATIONS: dict[str, Callable[[Any, Network], Imagination]] = {
    "jass": JassImagination,
    "loveletter": LoveLetterImagination,
}
_EFFORTS = {
    "jass": Effort(
        work=1500, most_deals=64, cautions=(-0.3, 0.6), trust=0.1, candidates=4, reach=12
    ),
    # The network is often sure of a poor guess, so every move gets a look.
    "loveletter": Effort(
        work=3000, most_deals=500, cautions=(-1.5, -1, -0.7, -0.4, 0.3), trust=0.15
    ),
}
_PLAYERS: dict[str, dict[str, Callable[[Any], Player]]] = {
    "jass": {
        "easy": lambda game: ByTheBook(),
        "medium": lambda game: ClubPlayer(bundled_network(game)),
        "hard": _hard,
        "master": _master,
        "jassformer": _hard,
        "conventional": lambda game: ByTheBook(),
        "random": lambda game: RandomPlayer(),
    },
    "loveletter": {
        "easy": lambda game: Forgetful(game.edition),
        "medium": lambda game: Counter(game.edition),
        "hard": _hard,
        "master": _master,
        "nfsp": _hard,
        "counter": lambda game: Counter(game.edition),
        "random": lambda game: RandomPlayer(),
    },
}


def is_slow(name: str) -> bool:
    """Whether the player searches, so that a window can't wait for its move."""
    return tidy(name) == "master" or bool(_MONTE_CARLO.fullmatch(tidy(name)))


def check_name(name: str, games: Collection[str] = tuple(_PLAYERS)) -> None:
    """Raises unless one of the games has such a player."""
    known = list(dict.fromkeys(each for game in games for each in _PLAYERS[game]))
    if tidy(name) in known or name.lower().endswith(".onnx"):
        return
    if "jass" in games:
        if _MONTE_CARLO.fullmatch(tidy(name)):
            return
        known.append("montecarlo-N (N from 1 to 9999)")
    raise SetupError(
        f"unknown player {name!r} for {' or '.join(games)}; "
        f"choose from {', '.join(known)}, or the path of an .onnx file"
    )


def make_player(name: str, game: AnyGame) -> Player:
    check_name(name, [game.name])
    if match := _MONTE_CARLO.fullmatch(tidy(name)):
        return MonteCarlo(int(match[1]))
    if tidy(name) in _PLAYERS[game.name]:
        return _PLAYERS[game.name][tidy(name)](game)
    return NetworkPlayer(Network(Path(name).expanduser(), game))
