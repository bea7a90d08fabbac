"""A seat's view for other people's programs: in plain words, or as a run of numbers."""

from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.game import AnyGame, SeatView


def known(game: AnyGame, view: SeatView, row: int = 0) -> dict[str, Any]:
    """JSON values in the notation of records. It is made from a view, so it can tell no more."""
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
    """The part of `known` that a game with a forehand, totals and a score has."""
    return {name: getattr(view, name)[row].tolist() for name in ("first", "totals", "score")}


def observation(game: AnyGame, view: SeatView) -> Array:
    """Rows by columns, as float32."""
    parts = [part.reshape(len(view), -1) for part in game.observation(view).values()]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def marked(values: Array, count: int) -> Array:
    """One-hot along a new last axis, and all zero for a negative value."""
    return values[..., None] == np.arange(count)
