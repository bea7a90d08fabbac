"""This module encodes a Love Letter view as the input of the published NFSP player.

That is an earlier network, trained by Neural Fictitious Self-Play, which our training can
reproduce. Its input is widened here to six seats and ten kinds of card.

Seats count from the viewer on. Seats and cards are one-hot.

    0-29     hand       its three places, sorted
    30       pile_size  over 16
    31-40    gone       by card: the share of its copies that lie face up
    41-124   seats      for each: its card if known, knows the viewer's, alive, protected, to move
    125-388  actions    the last eight, newest first: mover, card, target, guess, knocked out
"""

import numpy as np

from cardtable.engine.batch import NOBODY, Array, seats_from
from cardtable.games.loveletter.rules.cards import CARD, GUESS, MAX_PLAYERS, OFFSET, ONE_HOT
from cardtable.games.loveletter.rules.view import View

VERSION = "published-1"
_ACTIONS = 8
WIDTH = 41 + 14 * MAX_PLAYERS + _ACTIONS * (21 + 2 * MAX_PLAYERS)
_SEAT = np.eye(MAX_PLAYERS + 1, MAX_PLAYERS)


def _parts(view: View) -> dict[str, Array]:
    count, players = len(view), view.players
    rows, seats = np.arange(count)[:, None], seats_from(view.seat, players)
    by_seat = np.zeros((count, MAX_PLAYERS, 14))
    flags = [view.knows_mine, view.alive, view.protected, view.turn[:, None] == np.arange(players)]
    by_seat[:, :players] = np.dstack([ONE_HOT[view.known], *flags])[rows, seats]

    # Slots before the first wrap round to the unused end of the history.
    slots = view.history_count[:, None] - np.arange(1, _ACTIONS + 1)
    slots = np.where(slots < 0, -1, slots)
    moves, actor = view.history[rows, slots], view.movers[rows, slots] - view.seat[:, None]
    actions = [
        _SEAT[np.where(slots < 0, -1, actor % players)],
        ONE_HOT[CARD[moves]],
        _SEAT[np.where(OFFSET[moves] < 0, -1, (actor + OFFSET[moves]) % players)],
        ONE_HOT[GUESS[moves]],
        view.knocked_out[rows, slots] != NOBODY,
    ]
    gone = ONE_HOT[view.face_up].sum(1)
    return {
        "hand": ONE_HOT[np.sort(view.hand, axis=1)],
        "pile_size": view.pile_size / 16,
        "gone": gone / np.maximum(gone + view.left, 1),
        "seats": by_seat,
        "actions": np.dstack(actions),
    }


def features(view: View) -> Array:
    """Return the network's input, as [row, WIDTH]."""
    parts = [part.reshape(len(view), -1) for part in _parts(view).values()]
    return np.hstack(parts, dtype=np.float32)
