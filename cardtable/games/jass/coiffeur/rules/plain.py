"""A seat's view of Coiffeur as users' own bots get it. docs/bots.md describes it.

It adds the score sheet, the passes and the choice of a row to what every Jass has. `view.row` is
the chosen row of the sheet, while the argument `row` picks one hand of the batch.
"""

from typing import Any

from cardtable.engine.batch import Array
from cardtable.engine.plain import one_hot
from cardtable.games.jass import plain
from cardtable.games.jass.coiffeur.rules import moves
from cardtable.games.jass.coiffeur.rules.sheet import FullSheet
from cardtable.games.jass.coiffeur.rules.state import OPEN, View


def known(view: View, row: int, rule: FullSheet) -> dict[str, Any]:
    """Return one hand as JSON values, with the sheet as a record has it."""
    sheet, chosen = view.sheet[row].copy(), int(view.row[row])
    passes, chooser = int(view.passes[row]), int(view.chooser[row])
    if chosen >= 0:
        sheet[chooser & 1, chosen] = OPEN
    # A team whose column is full is not asked.
    seats = [(int(view.first[row]) + place) & 3 for place in range(4)]
    asked = [seat for seat in seats if (sheet[seat & 1] == OPEN).any()]
    opening = [(seat, moves.MOVE_NAMES[moves.PASS]) for seat in asked[:passes]]
    if chosen >= 0:
        offered = moves.CHOICES[len(rule.rows)]
        fits = offered & (chosen == moves.ROW) & (view.call[row] == moves.CALLED)
        opening.append((chooser, moves.MOVE_NAMES[fits.argmax()]))
    return plain.known(view, row, opening) | {"sheet": rule.written(view.sheet[row])}


def observation(view: View) -> dict[str, Array]:
    """Return the named parts of a network's input, with Coiffeur's own after the shared ones."""
    return plain.observation(view) | {
        "open_rows": view.open_rows,
        "row": one_hot(view.row, moves.MOST_ROWS),
        "chooser": plain.seat_marked(view, view.chooser),
        "passes": view.passes / 4,
        "totals": plain.from_viewer(view, view.totals) / 10_000,
    }
