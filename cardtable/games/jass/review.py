"""What became of a trick and of the cards, for the coaches of all Jass games."""

from collections.abc import Sequence

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import SUIT_OR_0, TRUMPS, cards_in, strength, suit_of
from cardtable.games.jass.state import Tricks, TrickView

_IN_QUESTION = 7


def takers(ends: Tricks) -> Array:
    """Rows by tricks: who took each that is complete. Whoever takes one leads the next."""
    leaders = np.column_stack([ends.players[:, 4::4], ends.taker])
    return np.where(leaders < 0, ends.taker[:, None], leaders)


def in_question(view: TrickView, moves: Sequence[int]) -> list[int]:
    """The strongest unseen cards of trumps, of the suit led and of these moves' suits."""
    contract, unseen = int(view.contract[0]), np.bitwise_or.reduce(view.possible[0]) & ~view.hand[0]
    led = view.plays[0, view.played_count[0] & ~3]
    suits = [TRUMPS[contract], *SUIT_OR_0[[led, *(move for move in moves if move < 36)]]]
    groups = [
        sorted(cards_in(int(suit & unseen)), key=lambda card: -strength(card, contract))
        for suit in dict.fromkeys(
            suits if any(unseen & suits) else [SUIT_OR_0[9 * s] for s in range(4)]
        )
    ]
    places = {card: place for group in groups for place, card in enumerate(group)}
    kept = sorted(places, key=places.__getitem__)[:_IN_QUESTION]
    return sorted(kept, key=lambda card: (suit_of(card) != contract, suit_of(card), places[card]))
