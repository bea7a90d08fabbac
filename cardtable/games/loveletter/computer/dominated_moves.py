"""The moves that are left once exact reasoning has ruled out the silly ones.

A bluff stays: a Guard may name a card that its player alone knows to be elsewhere, unless
its target has seen that player's card.
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.loveletter.rules.cards import (
    BARON,
    BIT,
    CARD,
    CHANCELLOR,
    COUNTESS,
    FIRST_RETURN,
    GUARD,
    GUESS,
    HANDMAID,
    KING,
    OFFSET,
    PRIEST,
    PRINCE,
    PRINCESS,
    SPY,
)
from cardtable.games.loveletter.rules.view import View

_CARD, _OFFSET, _GUESS = CARD[:-1], OFFSET[:-1], GUESS[:-1]
_WITHOUT_EFFECT = PRIEST, HANDMAID, CHANCELLOR, COUNTESS
"""Once the pile is empty."""
_HARMLESS = SPY, GUARD, PRIEST, BARON, HANDMAID, CHANCELLOR
"""Then playing one of these and keeping a higher card never does worse than the reverse."""


def _narrowed(moves: Array, preferred: Array) -> Array:
    preferred = moves & preferred
    return np.where(preferred.any(1, keepdims=True), preferred, moves)


def _plays(view: View, moves: Array) -> Array:
    """Rows by these moves, which all play a card."""
    card, offset, guess = _CARD[moves], _OFFSET[moves], _GUESS[moves]
    target = np.arange(len(view))[:, None], seats_from(view.seat, view.players)[:, offset.clip(0)]
    theirs, aimed = view.possible[target], offset > 0
    hand = view.hand[:, :2]
    kept = (hand.sum(1, keepdims=True, dtype=np.int8) - card.astype(np.int8)).clip(0, PRINCESS)
    lower, higher = theirs & BIT[kept] - 1, theirs & -2 * BIT[kept]
    guard, baron, prince = (aimed & (card == each) for each in (GUARD, BARON, PRINCE))
    last = view.pile_size[:, None] == 0

    # In a lost position anything looks saner than laying the Princess down.
    left = _narrowed(view.legal[:, moves], card != PRINCESS)
    left = _narrowed(left, ~((offset == 0) & (kept == PRINCESS) | baron & (theirs == higher)))
    left = _narrowed(left, ~(baron & (lower == 0) & (higher != 0) & ~last))

    hits = guard & (theirs == BIT[guess]) | baron & (theirs == lower)
    hits |= prince & (theirs == BIT[PRINCESS])
    # On the last move a rival who will lose anyway is not worth it, and a swap may do more.
    needed = (view.alive.sum(1, keepdims=True) == 2) | (theirs == higher) & (kept != KING) & (
        kept != PRINCE
    )
    left = _narrowed(left, hits & (~last | needed))

    guesses = _narrowed(left & guard, BIT[guess] & ((view.left > 0) @ BIT[:10])[:, None] != 0)
    no_bluff = last | view.knows_mine[target]
    credible = np.where(no_bluff, theirs, view.suspected[target])
    guesses = _narrowed(guesses, BIT[guess] & credible != 0)
    left = np.where(guard, guesses, left)
    keeps_the_lower = np.isin(card, _WITHOUT_EFFECT) & (kept < card) & np.isin(kept, _HARMLESS)
    return _narrowed(left, ~(last & keeps_the_lower))


def undominated(view: View) -> Array:
    """Rows by moves. Wherever a move is legal, at least one is left."""
    moves = np.flatnonzero(_OFFSET[:FIRST_RETURN] < view.players)
    left = view.legal.copy()
    left[:, moves] = _plays(view, moves)
    return left
