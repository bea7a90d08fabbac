"""This module gathers the facts that a Differenzler player would cite for a claim about a card.

Lessons and intents share them.
"""

from cardtable.engine.lesson import Fact
from cardtable.games.jass.cards import suit_of
from cardtable.games.jass.deduction.hidden_cards import Count, Void, Winner
from cardtable.games.jass.differenzler.coach.card_facts import InTheTrick, IsTrump, Standing
from cardtable.games.jass.differenzler.coach.knowledge import OwnKnowledge
from cardtable.games.jass.differenzler.coach.prediction_facts import (
    LongTrumps,
    LowCards,
    SideAces,
    TrumpPoints,
    rule_of_thumb,
)

_NEAR = 8
"""A prediction within so many points of the rule of thumb needs no further reason."""


def hand_for(k: OwnKnowledge, prediction: int) -> list[Fact]:
    """Return the rule of thumb's two parts, and any reason for a prediction far from it."""
    further = None
    if prediction > rule_of_thumb(k) + _NEAR:
        further = LongTrumps.find(k) or LowCards.find(k, False)
    elif prediction < rule_of_thumb(k) - _NEAR:
        further = LowCards.find(k, True)
    return [TrumpPoints(k), SideAces(k), *filter(None, [further])]


def is_strong(k: OwnKnowledge, card: int) -> Fact | None:
    """Return why a card may take a trick, or None if it is weak."""
    if not k.above(card):
        has_suit_gone = not k.below(card) and not k.is_trump(card)
        return Count.find(k, suit_of(card)) if has_suit_gone else Winner.find(k, card)
    return IsTrump.find(k, card) or (Standing.find(k, card) if k.power(card) >= 0.5 else None)


def takes(k: OwnKnowledge, card: int) -> Fact | None:
    """Return why a card may take the open trick."""
    if k.table:
        return InTheTrick.find(k, card) if k.beats(card) else None
    if k.is_trump(card) and k.above(card):
        return Standing.find(k, card) if k.below(card) else None
    voids = (Void.find(k, seat, suit_of(card)) for seat in k.others)
    return is_strong(k, card) or next(filter(None, voids), None)


def loses(k: OwnKnowledge, card: int) -> Fact | None:
    """Return why a card may leave the open trick to another seat."""
    if not k.beats(card):
        return InTheTrick.find(k, card)
    if not k.behind or (k.table and suit_of(card) != k.led):
        return None
    return Standing.find(k, card) if k.power(card) % 1 < 0.5 else None
