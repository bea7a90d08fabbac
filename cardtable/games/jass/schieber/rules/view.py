"""What a seat knows of a Jass hand."""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.rows import all_rows, span
from cardtable.games.jass.schieber.rules.moves import PUSH
from cardtable.games.jass.schieber.rules.play import legal_moves
from cardtable.games.jass.schieber.rules.state import Public, State
from cardtable.games.jass.table import TrickView, possible_hands

# Released clients read these, and seeded moves depend on their order.
_ALWAYS_TOLD = """turn seat legal multipliers target schieber_melds must_overtrump melds_on
    stoeck_on totals first pushed contract multiplier played_count plays players played lacks
    situation taker pot announced shown stoeck_seat tricks card_points sums score hand possible"""


@dataclass(frozen=True, eq=False)
class View(Public, TrickView):
    """What one seat knows. `shown` has the cards of the melds that were scored."""

    def told(self) -> dict[str, Array]:
        arrays = vars(self)
        if not self.turning_multipliers.any():
            arrays = arrays | {"legal": self.legal[:, : PUSH + 1]}
        in_use = {name: array for name, array in arrays.items() if array.any()}
        return {name: arrays[name] for name in _ALWAYS_TOLD.split()} | in_use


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
