"""."""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.differenzler.rules.state import View

VERSION = "1"


def features(view: View) -> Array:
    return unpack(view.hand).astype(np.float32)
