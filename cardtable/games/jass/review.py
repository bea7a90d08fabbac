"""What the reviews of all Jass games share: who took each trick, and who holds each card.

A review grades a player's moves by rollouts on sampled deals. Each game's review model, which says
what to measure in them, extends the class here.
"""

from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.state import Tricks


def trick_winners(ends: Tricks) -> Array:
    """Return who took each complete trick, as [row, trick]. Whoever takes one leads the next."""
    leaders = np.column_stack([ends.players[:, 4::4], ends.taker])
    return np.where(leaders < 0, ends.taker[:, None], leaders)


class JassReviewModel:
    """Implements the part of the `ReviewModel` protocol that all Jass games share."""

    def undominated(self, view: Any) -> Array:
        return np.asarray(view.legal)

    def holders(self, deals: Any) -> Array:
        return unpack(deals.hands)
