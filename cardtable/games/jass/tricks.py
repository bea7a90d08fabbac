"""Following, trumping and taking, as tables.

All that matters about an open trick is its ranking, the suit led and the card on top.
A *situation* numbers that triple, so that each rule is one look-up for a whole batch.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.rows import either
from cardtable.games.jass.cards import (
    ABOVE,
    DECK,
    JACK,
    TRUMPS,
    card_of,
    suit_mask,
    suit_of,
    unpack,
)

_NONE = -1
_SITUATIONS = [(contract, _NONE, _NONE) for contract in range(6)] + [
    (contract, led, top)
    for contract in range(6)
    for led in range(4)
    for top in range(36)
    if suit_of(top) in (led, contract)
]
_NUMBER = {situation: number for number, situation in enumerate(_SITUATIONS)}


def empty_trick(contract: Array) -> Array:
    """The situation before the lead: the first six are numbered as their contracts."""
    return contract


def _beating(contract: int, led: int, top: int) -> int:
    if led == _NONE:
        return DECK
    higher = int(ABOVE[contract, top])
    return higher if suit_of(top) == contract else higher | int(TRUMPS[contract])


def _obliging(contract: int, led: int) -> int:
    """The cards whose holder has to follow. The trump jack never obliges."""
    if led == _NONE:
        return 0
    return suit_mask(led) & ~(1 << card_of(led, JACK) if led == contract else 0)


def _undertrumps(contract: int, led: int, top: int) -> int:
    return 0 if led == contract else int(TRUMPS[contract]) & ~_beating(contract, led, top)


def _following(contract: int, led: int, top: int) -> int:
    if led == _NONE:
        return DECK
    return (suit_mask(led) | int(TRUMPS[contract])) & ~_undertrumps(contract, led, top)


def _after(contract: int, led: int, top: int) -> list[int]:
    beating = _beating(contract, led, top)
    return [
        _NUMBER[
            contract, suit_of(card) if led == _NONE else led, card if beating >> card & 1 else top
        ]
        for card in range(36)
    ]


CONTRACT, LED, TOP = np.array(_SITUATIONS).T
BEATING = np.array([_beating(*situation) for situation in _SITUATIONS], np.int64)
OBLIGING = np.array([_obliging(*situation[:2]) for situation in _SITUATIONS], np.int64)
FOLLOWING = np.array([_following(*situation) for situation in _SITUATIONS], np.int64)
UNDERTRUMPS = np.array([_undertrumps(*situation) for situation in _SITUATIONS], np.int64)
_AFTER = np.array([_after(*situation) for situation in _SITUATIONS], np.intp).ravel()
_FREE = DECK & ~UNDERTRUMPS
_ALLOWED = np.column_stack([_FREE, FOLLOWING]).ravel()
_SIDE_CARDS = DECK & ~TRUMPS[CONTRACT]


def legal_cards(hand: Array, situation: Array, must_overtrump: Array) -> Array:
    """Masks by row: what may be played from the hand into the open trick."""
    obliged = hand & OBLIGING[situation] != 0
    legal = hand & _ALLOWED[2 * situation + obliged]
    all_trumps = hand & _SIDE_CARDS[situation] == 0
    return either((legal == 0) | (all_trumps & ~must_overtrump), hand, legal)


def add_card(situation: Array, card: Array) -> tuple[Array, Array]:
    """The situation after the card, and whether the card is now on top."""
    after = _AFTER[situation * 36 + card]
    return after, after != situation


def _betrayals(cornered: Array) -> Array:
    strays, undertrumps = unpack(~FOLLOWING), unpack(UNDERTRUMPS)
    return strays * OBLIGING[:, None] | undertrumps * cornered[:, None]


_BETRAYED = np.stack([_betrayals(_SIDE_CARDS), _betrayals(_FREE)], 2).ravel()


def betrayed(situation: Array, card: Array, must_overtrump: Array) -> Array:
    """The cards that a seat can't be holding, given that it played this one."""
    return _BETRAYED[2 * (situation * 36 + card) + must_overtrump]
