"""This module turns a seat's view of Love Letter into what other people's programs get.

Bots get JSON values (`known`), and users' networks get arrays (`observation`). docs/bots.md
describes both, and users depend on them.
"""

from typing import Any

import numpy as np

from cardtable.engine.batch import NOBODY, Array, seats_from
from cardtable.engine.plain import standing
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import IN_MASK, NAMES, NO_CARD
from cardtable.games.loveletter.rules.notation import move_names
from cardtable.games.loveletter.rules.view import View


def _names(numbers: Array) -> list[str]:
    return [NAMES[card] for card in numbers.tolist() if card != NO_CARD]


def _moves(view: View, row: int) -> list[dict[str, Any]]:
    """Return the moves so far, each with its seat.

    The history lacks the returns after a Chancellor, so they are rebuilt from the pile. Each has
    put two cards under it, or one if only one was left to draw.
    """
    slots = np.flatnonzero(view.returned_by[row] != NOBODY)
    returns, moves = [slots[at : at + 2] for at in range(0, len(slots), 2)], []
    played = view.history[row, : view.history_count[row]].tolist()
    for seat, move in zip(view.movers[row].tolist(), played, strict=False):
        moves.append({"seat": seat, "move": move_names(view.players, seat)[move]})
        if cards.CARD[move] == cards.CHANCELLOR and returns:
            returned = _names(view.put_back[row, returns.pop(0)])
            moves.append({"seat": seat, "move": " ".join(["return", *returned])})
    return moves


def known(view: View, row: int) -> dict[str, Any]:
    """Return Love Letter's own JSON fields for one row of the view.

    `possible` is about the card that each seat held before any draw of this turn.
    """
    count = view.face_up_count[row]
    face_up, before = view.face_up[row, :count], view.face_up_seat[row, :count]
    return standing(view, row) | {
        "hand": _names(view.hand[row]),
        "moves": _moves(view, row),
        "alive": view.alive[row].tolist(),
        "protected": view.protected[row].tolist(),
        "discards": [_names(face_up[before == seat]) for seat in range(view.players)],
        "possible": [_names(np.flatnonzero(mask)) for mask in IN_MASK[view.possible[row]]],
        "pile": int(view.pile_size[row]),
        "face_up": _names(face_up[before == NOBODY]),
        "unseen": _names(np.arange(len(NAMES)).repeat(view.unseen[row])),
        "knows_mine": view.knows_mine[row].tolist(),
        "bottom": [
            None if card == NO_CARD else NAMES[card]
            for card in view.bottom[row, view.pile_top[row] : view.pile_end[row]].tolist()
        ],
    }


def observation(view: View) -> dict[str, Array]:
    """Return the observation's parts by name, each with the rows as its first axis.

    Seats are counted from the viewer, as targets are. Those that the table lacks are zero.
    """
    rows, order = np.arange(len(view))[:, None], seats_from(view.seat, view.players)

    def by_seat(values: Array) -> Array:
        padded = np.zeros((len(view), cards.MAX_PLAYERS, *values.shape[2:]), values.dtype)
        padded[:, : view.players] = values[rows, order]
        return padded

    return {
        "hand": cards.card_counts(view.hand),
        "held": cards.ONE_HOT[view.hand[:, 0]],
        "unseen": view.unseen,
        "pile": view.pile_size / 10,
        "to_return": view.to_return,
        "alive": by_seat(view.alive),
        "protected": by_seat(view.protected),
        "knows_mine": by_seat(view.knows_mine),
        "possible": by_seat(IN_MASK[view.possible]),
        "discards": by_seat(view.discarded),
    }
