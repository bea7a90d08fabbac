"""Recognises a claim in Jass: a seat on lead that is certain to take all the remaining tricks.

It reads only the seat's own view, so it holds wherever the unseen cards lie.
"""

import numpy as np

from cardtable.games.jass.cards import TRUMPS, cards_in, strength, suit_of
from cardtable.games.jass.state import TrickView


def sure_lead(view: TrickView) -> int | None:
    """Return the card to lead if the seat takes every trick whatever is played, or else None.

    The view has one row. In Slalom and Guschti, where the ranking turns in mid-hand, it makes no
    claim.
    """
    contract, seat = int(view.contract[0]), int(view.seat[0])
    if contract < 0 or view.turned[0] or view.turn[0] != seat or view.played_count[0] % 4:
        return None
    mine, others = cards_in(int(view.hand[0])), np.delete(view.possible[0], seat)
    against = cards_in(int(np.bitwise_or.reduce(others)))
    trumps = [card for card in mine if suit_of(card) == contract]
    if np.bitwise_count(others & TRUMPS[contract]).max() > len(trumps):
        return None
    beaten = any(
        suit_of(card) == suit_of(other) and strength(other, contract) > strength(card, contract)
        for card in mine
        for other in against
    )
    return None if beaten else (trumps or mine)[0]
