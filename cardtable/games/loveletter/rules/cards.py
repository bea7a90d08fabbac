"""Cards and moves as integers. A set of cards is a 10-bit mask."""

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


def card_counts(cards: Array) -> Array:
    """Rows of cards, or NO_CARD, as rows of ten counts."""
    return ONE_HOT.take(cards.T, 0).sum(0, dtype=np.int8)


class Move(NamedTuple):
    """A card played, or the cards put back after a Chancellor."""

    card: int = NO_CARD
    offset: int = -1
    """The target, in seats after the mover, so that one move fits every seat and table."""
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

# A last entry stands for a move not yet made, which indexes as -1.
CARD, OFFSET, GUESS = np.array([move[:3] for move in (*MOVES, Move())]).T
RETURNED = np.array([(*move.returned, NO_CARD, NO_CARD)[:2] for move in MOVES])
