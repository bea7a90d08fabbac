"""A seat's view of Differenzler as users' own bots get it. docs/bots.md describes it.

To what every Jass has, it adds the seats' predictions of their card points and the card that the
dealer showed for trump. A row is one hand of a batch.
"""

from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass import plain
from cardtable.games.jass.differenzler.rules.moves import MOVE_NAMES, PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.games.jass.state import NOT_YET


def _predictions(view: View) -> Array:
    """Return the predictions that the viewer knows, its own too, as [row, seat]."""
    return np.where(np.arange(4) == view.seat[:, None], view.prediction[:, None], view.heard)


def known(view: View, row: int) -> dict[str, Any]:
    """Return one row as JSON values. Until the end, a secret prediction is the bare `predict`."""
    points = [None if each == NOT_YET else each for each in _predictions(view)[row].tolist()]
    seats = [(int(view.first[row]) + place) & 3 for place in range(view.predicted_count[row])]
    opening = [
        (seat, "predict" if (made := points[seat]) is None else MOVE_NAMES[PREDICT + made])
        for seat in seats
    ]
    shown = plain.names(int(np.bitwise_or.reduce(view.shown[row])))
    own = {"predictions": points, "shown": shown[0] if shown else None}
    return plain.known(view, row, opening) | own | {"hands_left": int(view.hands_left[row])}


def observation(view: View) -> dict[str, Array]:
    """Return the named parts of a network's input, with the shared ones first."""
    predictions = plain.from_viewer(view, _predictions(view))
    return plain.observation(view) | {
        "secret": view.secret,
        "prediction_known": predictions != NOT_YET,
        "predictions": predictions.clip(0) / 100,
    }
