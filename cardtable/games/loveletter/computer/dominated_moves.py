"""This module rules out Love Letter's dominated moves, by exact reasoning from a seat's view.

The levels from `medium` up and the training choose among the rest. A sure knock-out is taken, and
no Princess is given up or hopeless Baron played while there is another move. A bluff stays: a Guard
may name a card that its player alone knows to be elsewhere, unless its target has seen that
player's card. A set of cards is a bit mask, in which higher cards have higher bits.
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import BIT, CARD, FIRST_RETURN, GUESS, OFFSET
from cardtable.games.loveletter.rules.view import View

_WITHOUT_EFFECT = cards.PRIEST, cards.HANDMAID, cards.CHANCELLOR, cards.COUNTESS
"""These cards do nothing useful once the pile is empty."""
_HARMLESS = cards.SPY, cards.GUARD, cards.PRIEST, cards.BARON, cards.HANDMAID, cards.CHANCELLOR
"""Then playing one of these and keeping a higher card never does worse than the reverse."""


def _prefer(moves: Array, preferred: Array) -> Array:
    """Keep only the preferred moves, in each row that has any."""
    preferred = moves & preferred
    return np.where(preferred.any(1, keepdims=True), preferred, moves)


def _undominated_plays(view: View, moves: Array) -> Array:
    """Flag which of these moves are left, as [row, move]. All of them must play a card."""
    card, offset, guess = CARD[moves], OFFSET[moves], GUESS[moves]
    target = np.arange(len(view))[:, None], seats_from(view.seat, view.players)[:, offset.clip(0)]
    theirs, aimed = view.possible[target], offset > 0
    hand_sum = view.hand[:, :2].sum(1, keepdims=True, dtype=np.int8)
    kept = (hand_sum - card.astype(np.int8)).clip(0, cards.PRINCESS)
    lower, higher = theirs & BIT[kept] - 1, theirs & -2 * BIT[kept]
    guard, baron = aimed & (card == cards.GUARD), aimed & (card == cards.BARON)
    last = view.pile_size[:, None] == 0

    # In a lost position anything looks saner than laying the Princess down.
    left = _prefer(view.legal[:, moves], card != cards.PRINCESS)
    fatal = (offset == 0) & (kept == cards.PRINCESS) | baron & (theirs == higher)
    left = _prefer(left, ~fatal)
    left = _prefer(left, ~(baron & (lower == 0) & (higher != 0) & ~last))

    hits = guard & (theirs == BIT[guess]) | baron & (theirs == lower)
    hits |= aimed & (card == cards.PRINCE) & (theirs == BIT[cards.PRINCESS])
    # On the last move a rival who will lose anyway need not be put out, and a swap may do more.
    last_rival = view.alive.sum(1, keepdims=True) == 2
    needed = last_rival | (theirs == higher) & (kept != cards.KING) & (kept != cards.PRINCE)
    left = _prefer(left, hits & (~last | needed))

    guesses = _prefer(left & guard, BIT[guess] & ((view.left > 0) @ BIT[:10])[:, None] != 0)
    no_bluff = last | view.knows_mine[target]
    credible = np.where(no_bluff, theirs, view.suspected[target])
    guesses = _prefer(guesses, BIT[guess] & credible != 0)
    left = np.where(guard, guesses, left)
    keeps_the_lower = np.isin(card, _WITHOUT_EFFECT) & (kept < card) & np.isin(kept, _HARMLESS)
    return _prefer(left, ~(last & keeps_the_lower))


def undominated(view: View) -> Array:
    """Flag the legal moves that are not ruled out, as [row, move].

    Wherever a move is legal, at least one is left.
    """
    moves = np.flatnonzero(OFFSET[:FIRST_RETURN] < view.players)
    left = view.legal.copy()
    left[:, moves] = _undominated_plays(view, moves)
    return left
