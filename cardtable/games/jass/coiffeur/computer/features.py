"""The input of the network that chooses rows: one run of numbers. A change needs a new VERSION.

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
from cardtable.games.jass.coiffeur.rules.state import OPEN, View
from cardtable.games.jass.holdings import columns, one_hot

VERSION = "1"
MOST_ROWS = 10
TURNS = 5
"""Four seats are asked, and then the first must choose."""
WIDTHS = 36, MOST_ROWS, MOST_ROWS, 1, 1, TURNS, 1
"""Of the parts above."""
LEAD_UNIT = 1000


def _parts(view: View) -> dict[str, Array]:
    rows, team, size = np.arange(len(view)), view.seat & 1, view.sheet.shape[2]
    is_open = np.zeros((len(view), 2, MOST_ROWS), bool)
    is_open[..., :size] = view.sheet == OPEN
    return {
        "hand": unpack(view.hand),
        "own_open": is_open[rows, team],
        "their_open": is_open[rows, 1 - team],
        "ten": np.full(len(view), size == MOST_ROWS),
        "forehand": view.first & 1 == team,
        "passes": one_hot(view.passes, TURNS),
        "lead": (view.totals[rows, team] - view.totals[rows, 1 - team]) / LEAD_UNIT,
    }


def features(view: View) -> Array:
    """Rows by columns."""
    return columns(_parts(view)).copy()
