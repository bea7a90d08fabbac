"""Coiffeur's plain view."""

from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.plain import marked
from cardtable.games.jass import plain
from cardtable.games.jass.coiffeur.rules.moves import CALLED, CHOICES, MOVE_NAMES, PASS, ROW, ROWS
from cardtable.games.jass.coiffeur.rules.sheet import FullSheet
from cardtable.games.jass.coiffeur.rules.state import OPEN, View

_MOST_ROWS = max(map(len, ROWS.values()))


def known(view: View, row: int, rule: FullSheet) -> dict[str, Any]:
    """With the sheet as a record has it."""
    sheet, chosen = view.sheet[row].copy(), int(view.row[row])
    passes, chooser = int(view.passes[row]), int(view.chooser[row])
    if chosen >= 0:
        sheet[chooser & 1, chosen] = OPEN
    # A team whose column is full is not asked.
    seats = [(int(view.first[row]) + place) & 3 for place in range(4)]
    asked = [seat for seat in seats if (sheet[seat & 1] == OPEN).any()]
    opening = [(seat, MOVE_NAMES[PASS]) for seat in asked[:passes]]
    if chosen >= 0:
        moves = np.flatnonzero(
            (chosen == ROW) & (view.call[row] == CALLED) & CHOICES[len(rule.rows)]
        )
        opening.append((chooser, MOVE_NAMES[moves[0]]))
    return plain.known(view, row, opening) | {"sheet": rule.written(view.sheet[row])}


def observation(view: View) -> dict[str, Array]:
    """After what every Jass has."""
    is_open = np.zeros((len(view), 2, _MOST_ROWS), bool)
    is_open[..., : view.sheet.shape[2]] = view.sheet == OPEN
    return plain.observation(view) | {
        "open_rows": np.where((view.seat & 1)[:, None, None], is_open[:, ::-1], is_open),
        "row": marked(view.row, _MOST_ROWS),
        "chooser": plain.seat_marked(view, view.chooser),
        "passes": view.passes / 4,
        "totals": plain.from_viewer(view, view.totals) / 10_000,
    }
