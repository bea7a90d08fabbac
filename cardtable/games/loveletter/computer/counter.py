"""`counter`, the Love Letter yardstick. Published figures depend on it: keep it exact."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.rules.cards import (
    BARON,
    CARD,
    FIRST_RETURN,
    GUARD,
    GUESS,
    HANDMAID,
    KING,
    NO_CARD,
    OFFSET,
    PRIEST,
    PRINCE,
    PRINCESS,
    RETURNED,
)
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.view import View
from cardtable.players.base import best_by_lot

_CARD, _OFFSET, _GUESS = CARD[:FIRST_RETURN], OFFSET[:FIRST_RETURN], GUESS[:FIRST_RETURN]


class Counter:
    """Gives each move a fixed worth from the chances of the unseen cards."""

    def __init__(self, edition: Edition) -> None:
        self.values = np.array(edition.values)

    def worth(self, view: View) -> Array:
        """Rows by moves; meaningless for an illegal move."""
        rows = np.arange(len(view))[:, None]
        target = (view.seat[:, None] + _OFFSET) % view.players
        kept = (view.hand[:, :2].sum(1, keepdims=True) - _CARD).clip(0, 9)
        chances = view.chances
        up_to = chances.cumsum(2)[rows, target, kept]
        lower, higher = up_to - chances[rows, target, kept], 1 - up_to
        aimed, at_itself = _OFFSET > 0, _OFFSET == 0
        cases = [
            ((_CARD == PRINCESS) | (at_itself & (kept == PRINCESS)), -10),
            (aimed & (_CARD == GUARD), chances[rows, target, _GUESS]),
            (aimed & (_CARD == PRIEST), 0.1 * (view.known[rows, target] == NO_CARD)),
            (aimed & (_CARD == BARON), lower - 3 * higher - 0.3),
            (_CARD == HANDMAID, 0.15),
            (aimed & (_CARD == PRINCE), chances[rows, target, PRINCESS]),
            (at_itself, -0.1),
            (aimed & (_CARD == KING), -0.2),
        ]
        plays = 0.02 * self.values[kept] + np.select(*map(list, zip(*cases, strict=True)))
        kept_after_chancellor = view.hand.sum(1, keepdims=True) - RETURNED[FIRST_RETURN:].sum(1)
        return np.hstack([plays, kept_after_chancellor])

    def choose(self, view: View, rng: Rng) -> Array:
        return best_by_lot(self.worth(view), view.legal, rng)
