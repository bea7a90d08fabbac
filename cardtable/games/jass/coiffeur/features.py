"""The input of the network that chooses a row of Coiffeur's sheet, or passes.

Each team plays every row, which stands for a contract, once in a match. A row is open until then.
The forehand is the seat that is asked first. A change to these columns needs a new VERSION.

0-35   hand
36-45  own_open    by row; 0 for the two that `eight` lacks
46-55  their_open
56     ten         the sheet has ten rows
57     forehand    it belongs to the viewer's team
58-62  passes      one-hot
63     lead        of the viewer's team on the sheet, over 1,000
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.coiffeur.rules import moves
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.holdings import columns, one_hot

VERSION = "1"
MOST_ROWS = moves.MOST_ROWS
TURNS = 5
"""Four seats are asked, and then the first must choose."""
WIDTHS = 36, MOST_ROWS, MOST_ROWS, 1, 1, TURNS, 1
"""These are the widths of the parts that the module's docstring lists."""
LEAD_UNIT = 1000


def _parts(view: View) -> dict[str, Array]:
    rows, team = np.arange(len(view)), view.seat & 1
    own_open, their_open = view.open_rows.swapaxes(0, 1)
    return {
        "hand": unpack(view.hand),
        "own_open": own_open,
        "their_open": their_open,
        "ten": np.full(len(view), view.sheet.shape[2] == MOST_ROWS),
        "forehand": view.first & 1 == team,
        "passes": one_hot(view.passes, TURNS),
        "lead": (view.totals[rows, team] - view.totals[rows, 1 - team]) / LEAD_UNIT,
    }


def features(view: View) -> Array:
    """Return the network's input as [hand, column]."""
    return columns(_parts(view)).copy()
