"""What a seat knows of a Jass hand."""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.rows import all_rows, span
from cardtable.games.jass.partnership.state import Public, View
from cardtable.games.jass.schieber.rules.play import legal_moves
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.state import possible_hands


def seat_view(state: State, seats: Array) -> View:
    """One seat for each row."""
    hand = state.hands[np.arange(len(state)), seats]
    return View(
        **state.part(Public),
        seat=seats.astype(np.int64),
        legal=legal_moves(state, hand[span(state, all_rows(state))])
        & (state.turn == seats)[:, None],
        hand=hand,
        possible=possible_hands(state, seats, hand),
    ).freeze()
