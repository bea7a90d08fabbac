"""This module turns a seat's view into what other people's programs get.

Bots, the Python API and the online protocol get JSON values (`known`), and users' networks get a
vector of numbers (`observation`). docs/bots.md describes both.
"""

from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.game import AnyGame, SeatView


def known(game: AnyGame, view: SeatView, row: int = 0) -> dict[str, Any]:
    """Return one row of the view as JSON values, with cards and moves written as in records.

    It is made from a view, so it can tell no more than the seat may know.
    """
    seat, turn = int(view.seat[row]), int(view.turn[row])
    names = game.move_names(seat)
    return {
        "game": game.name,
        "rules": game.rule_set,
        "players": game.players,
        "seat": seat,
        "turn": turn if turn >= 0 else None,
        "legal": [names[move] for move in view.legal[row].nonzero()[0].tolist()],
        **game.known(view, row),
    }


def standing(view: Any, row: int) -> dict[str, Any]:
    """Return the fields `first`, `totals` and `score`, for a game's own part of `known`."""
    return {name: getattr(view, name)[row].tolist() for name in ("first", "totals", "score")}


def observation(game: AnyGame, view: SeatView) -> Array:
    """Return the game's observation parts side by side, as float32 [row, column]."""
    parts = [part.reshape(len(view), -1) for part in game.observation(view).values()]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def one_hot(values: Array, count: int) -> Array:
    """Encode the values one-hot along a new last axis. A negative value gives all zeros."""
    return values[..., None] == np.arange(count)
