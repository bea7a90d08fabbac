"""The styles of play that the review reckons with in a Jass for two teams.

A style weighs two policies: a network's logits, and the human prior, which is a script of what club
players do. The script of the levels `easy` and `medium` is left out, to check the advice with.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.partnership.human_prior import human_prior
from cardtable.games.jass.partnership.state import View
from cardtable.search.styles import Style

STYLES = (
    Style((1.2, 0), slips=0.02),
    Style((0.4, 0), slips=0.1),
    Style((0.3, 1), slips=0.03),
    Style((0, 2), slips=0.1),
)
"""These are the network, a looser network, a strong club player, and one who goes by habit."""


def habits(view: View) -> Array:
    """Return the human prior as logits, with minus infinity for an illegal move."""
    return np.where(view.legal, human_prior(view), -np.inf)
