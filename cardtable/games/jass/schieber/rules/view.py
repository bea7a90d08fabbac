"""Turns the whole state of a Schieber hand into what one seat may know: its information set."""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.rows import all_rows, span
from cardtable.games.jass.partnership.state import Public, View
from cardtable.games.jass.schieber.rules.play import legal_moves
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.state import seat_arrays


def seat_view(state: State, seats: Array) -> View:
    """Return the view of the given seat in each row, without the other seats' cards."""
    hand = state.hands[np.arange(len(state)), seats]
    legal = legal_moves(state, hand[span(state, all_rows(state))])
    return View(**state.part(Public), **seat_arrays(state, seats, hand, legal)).freeze()
