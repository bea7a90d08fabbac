"""What the reviews of all Jass games share: who took each trick, and which hidden cards to show.

A review grades a player's moves by rollouts on sampled deals. Each game's review model, which says
what to measure in them, extends the class here.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import SUIT_OR_0, TRUMPS, cards_in, strength, suit_of, unpack
from cardtable.games.jass.state import Tricks, TrickView

_MOST_CARDS_SHOWN = 7


def trick_winners(ends: Tricks) -> Array:
    """Return who took each complete trick, as [row, trick]. Whoever takes one leads the next."""
    leaders = np.column_stack([ends.players[:, 4::4], ends.taker])
    return np.where(leaders < 0, ends.taker[:, None], leaders)


class JassReviewModel:
    """Implements the part of the `ReviewModel` protocol that tells where the hidden cards lie."""

    def holders(self, deals: Any) -> Array:
        return unpack(deals.hands)

    def key_cards(self, view: TrickView, moves: Sequence[int], chances: Array) -> list[int]:
        """Return the strongest unseen cards of trumps, of the suit led and of the moves' suits."""
        contract = int(view.contract[0])
        unseen = np.bitwise_or.reduce(view.possible[0]) & ~view.hand[0]
        led = view.plays[0, view.played_count[0] & ~3]
        suits = [TRUMPS[contract], *SUIT_OR_0[[led, *(move for move in moves if move < 36)]]]
        if not any(unseen & suits):
            suits = [SUIT_OR_0[9 * suit] for suit in range(4)]
        groups = [
            sorted(cards_in(int(suit & unseen)), key=lambda card: -strength(card, contract))
            for suit in dict.fromkeys(suits)
        ]
        places = {card: place for group in groups for place, card in enumerate(group)}
        kept = sorted(places, key=places.__getitem__)[:_MOST_CARDS_SHOWN]
        return sorted(kept, key=lambda c: (suit_of(c) != contract, suit_of(c), places[c]))
