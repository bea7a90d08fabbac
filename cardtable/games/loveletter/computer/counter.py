"""This is `counter`, a scripted Love Letter player that counts cards.

It is the baseline that strength is measured against. Published figures depend on it, so its moves
must never change. The levels `easy` and `medium` are built on it.
"""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import CARD, FIRST_RETURN, GUESS, NO_CARD, OFFSET
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.view import View
from cardtable.players.base import random_argmax

_CARD, _OFFSET, _GUESS = CARD[:FIRST_RETURN], OFFSET[:FIRST_RETURN], GUESS[:FIRST_RETURN]


class CardCounter:
    """Makes the move of the highest value, by a fixed formula on the unseen cards' chances."""

    def __init__(self, edition: Edition) -> None:
        self.values = np.array(edition.values)

    def move_values(self, view: View) -> Array:
        """Return each move's value as [row, move]. It is meaningless for an illegal move."""
        rows = np.arange(len(view))[:, None]
        target = (view.seat[:, None] + _OFFSET) % view.players
        kept = (view.hand[:, :2].sum(1, keepdims=True) - _CARD).clip(0, 9)
        chances = view.chances
        up_to = chances.cumsum(2)[rows, target, kept]
        lower, higher = up_to - chances[rows, target, kept], 1 - up_to
        aimed, at_itself = _OFFSET > 0, _OFFSET == 0
        cases = [
            ((_CARD == cards.PRINCESS) | (at_itself & (kept == cards.PRINCESS)), -10),
            (aimed & (_CARD == cards.GUARD), chances[rows, target, _GUESS]),
            (aimed & (_CARD == cards.PRIEST), 0.1 * (view.known[rows, target] == NO_CARD)),
            (aimed & (_CARD == cards.BARON), lower - 3 * higher - 0.3),
            (_CARD == cards.HANDMAID, 0.15),
            (aimed & (_CARD == cards.PRINCE), chances[rows, target, cards.PRINCESS]),
            (at_itself, -0.1),
            (aimed & (_CARD == cards.KING), -0.2),
        ]
        plays = 0.02 * self.values[kept] + np.select(*map(list, zip(*cases, strict=True)))
        returned = cards.RETURNED[FIRST_RETURN:].sum(1)
        kept_after_chancellor = view.hand.sum(1, keepdims=True) - returned
        return np.hstack([plays, kept_after_chancellor])

    def choose(self, view: View, rng: Rng) -> Array:
        return random_argmax(self.move_values(view), view.legal, rng)
