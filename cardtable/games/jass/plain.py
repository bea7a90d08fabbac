"""The part of a seat's plain view that all Jass games share. docs/bots.md describes it.

A plain view is what users' own bots get: `known` gives JSON values for scripts, and `observation`
gives arrays for networks. Each game's own `plain` module adds to both. A row is one hand of a
batch.
"""

from typing import Any

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.engine.plain import one_hot, standing
from cardtable.games.jass import tricks
from cardtable.games.jass.calls import CALL_NAMES
from cardtable.games.jass.cards import BIT_OR_0, CARD_NAMES, UNDENUFE, cards_in, unpack
from cardtable.games.jass.state import TrickView


def names(mask: int) -> list[str]:
    """Return the names of the cards in a 36-bit mask."""
    return [CARD_NAMES[card] for card in cards_in(mask)]


def known(view: Any, row: int, opening: list[tuple[int, str]]) -> dict[str, Any]:
    """Return one row as JSON values. `opening` has the seats and moves before the first card."""
    count, call = int(view.played_count[row]), int(view.call[row])
    cards = [CARD_NAMES[card] for card in view.plays[row, :count].tolist()]
    moves = [*opening, *zip(view.players[row].tolist(), cards, strict=False)]
    return standing(view, row) | {
        "hand": names(int(view.hand[row])),
        "moves": [{"seat": seat, "move": move} for seat, move in moves],
        "contract": CALL_NAMES[call] if call >= 0 else None,
        "trick": cards[count & ~3 :],
        "melds": [[], [], [], []],
        "possible": [names(mask) for mask in view.possible[row].tolist()],
        "card_points": view.card_points[row].tolist(),
    }


def from_viewer(view: TrickView, by_side: Array) -> Array:
    """Rotate an array of [row, seat] or [row, team] so that the viewer's column comes first."""
    return np.take_along_axis(by_side, seats_from(view.seat, by_side.shape[1]), 1)


def seat_marked(view: TrickView, seats: Array) -> Array:
    """Return each row's seat one-hot, counted from the viewer. NOBODY gives all zeros."""
    return one_hot(np.where(seats < 0, -1, (seats - view.seat) & 3), 4)


def observation(view: Any) -> dict[str, Array]:
    """Return the named parts of a network's input, with the seats counted from the viewer."""
    place = view.played_count & 3
    slots = (view.played_count & ~3)[:, None] + np.arange(3)
    trick = BIT_OR_0[np.take_along_axis(view.plays, slots.clip(max=35), 1)]
    trick *= np.arange(3) < place[:, None]
    return {
        "hand": unpack(view.hand),
        "played": unpack(from_viewer(view, view.played)),
        "possible": unpack(from_viewer(view, view.possible)[:, 1:]),
        "trick": unpack(trick),
        "taker": seat_marked(view, np.where(place > 0, view.taker, -1)),
        "tricks_done": one_hot(view.played_count >> 2, 9),
        "contract": one_hot(view.call, len(CALL_NAMES)),
        "lowest_wins": tricks.CONTRACT[view.situation] == UNDENUFE,
        "first": seat_marked(view, view.first),
        "card_points": from_viewer(view, view.card_points) / 100,
    }
