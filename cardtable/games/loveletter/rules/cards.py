"""This module numbers Love Letter's cards and moves, and has lookup tables for both.

A card is its rank, from 0 to 9, and a set of cards is a 10-bit mask. A move is an index into
`MOVES`. Networks depend on these numbers, so they must never change.
"""

from typing import NamedTuple

import numpy as np

from cardtable.engine.batch import Array

NAMES = (
    "spy",
    "guard",
    "priest",
    "baron",
    "handmaid",
    "prince",
    "chancellor",
    "king",
    "countess",
    "princess",
)
# Both editions rank their cards in this order, whatever number is printed on them.
SPY, GUARD, PRIEST, BARON, HANDMAID, PRINCE, CHANCELLOR, KING, COUNTESS, PRINCESS = range(10)
NO_CARD = -1
ANY_CARD = 1023
MAX_PLAYERS = 6
AIMED_AT_RIVALS = (GUARD, PRIEST, BARON, KING)

# Both have a last row for NO_CARD, which indexes as -1.
BIT = np.array([*(1 << card for card in range(10)), 0], np.int16)
ONE_HOT = np.eye(11, 10, dtype=np.int8)
IN_MASK = np.arange(1024)[:, None] >> np.arange(10) & 1 == 1
"""This flags the cards of each set, as [mask, card]."""


def card_counts(cards: Array) -> Array:
    """Count each kind of card in [row, place], and return [row, card]. NO_CARD is skipped."""
    return ONE_HOT.take(cards.T, 0).sum(0, dtype=np.int8)


class Move(NamedTuple):
    """A move plays a card, or puts cards back under the pile after a Chancellor."""

    card: int = NO_CARD
    offset: int = -1
    """The target sits so many seats after the mover, so one move fits every seat and table.

    It is 0 for the mover itself, and -1 for a move without a target.
    """
    guess: int = NO_CARD
    returned: tuple[int, ...] = ()


GUESSES = tuple(card for card in range(10) if card != GUARD)
MOVES_AT_A_RIVAL = (
    *((GUARD, guess) for guess in GUESSES),
    *((card, NO_CARD) for card in (PRIEST, BARON, PRINCE, KING)),
)
MOVES = (
    *(Move(card, 0 if card == PRINCE else -1) for card in range(10)),
    *(
        Move(card, offset, guess)
        for offset in range(1, MAX_PLAYERS)
        for card, guess in MOVES_AT_A_RIVAL
    ),
    *(Move(returned=(card,)) for card in range(10)),
    *(Move(returned=(first, second)) for first in range(10) for second in range(10)),
)
NUMBER = {move: number for number, move in enumerate(MOVES)}
FIRST_RETURN = NUMBER[Move(returned=(SPY,))]
"""The moves before this one play a card, and the rest put cards back."""

# A last entry stands for a move not yet made, which indexes as -1.
CARD, OFFSET, GUESS = np.array([move[:3] for move in (*MOVES, Move())]).T
RETURNED = np.array([(*move.returned, NO_CARD, NO_CARD)[:2] for move in MOVES])
