"""The rules of a Jass trick as look-up tables: which cards may be played, and which one wins.

All that matters about an open trick is its contract (the trump suit, or a ranking without trumps),
the suit led and the card on top. A *situation* numbers that triple, so that each rule is one
look-up for a whole batch. The upper-case tables are indexed by situation, and sets of cards are
36-bit masks.

A player must follow suit if it can, but may always trump instead. To undertrump is to play a trump
below one that has already trumped the trick, which only a hand of nothing but trumps may do. With
`must_overtrump`, even that hand has to play a higher trump if it has one.
Differenzler builds a laxer rule from the same tables.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.rows import either
from cardtable.games.jass import cards
from cardtable.games.jass.cards import suit_mask, suit_of, unpack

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
    """Return the situation before the lead. The first six are numbered as their contracts."""
    return contract


def _beating(contract: int, led: int, top: int) -> int:
    if led == _NONE:
        return cards.DECK
    higher = int(cards.ABOVE[contract, top])
    return higher if suit_of(top) == contract else higher | int(cards.TRUMPS[contract])


def _obliging(contract: int, led: int) -> int:
    """Return the cards whose holder has to follow. The jack of trumps never obliges."""
    if led == _NONE:
        return 0
    return suit_mask(led) & ~(1 << cards.card_of(led, cards.JACK) if led == contract else 0)


def _undertrumps(contract: int, led: int, top: int) -> int:
    return 0 if led == contract else int(cards.TRUMPS[contract]) & ~_beating(contract, led, top)


def _following(contract: int, led: int, top: int) -> int:
    """Return the cards that a player who has to follow may play."""
    if led == _NONE:
        return cards.DECK
    return (suit_mask(led) | int(cards.TRUMPS[contract])) & ~_undertrumps(contract, led, top)


def _after(contract: int, led: int, top: int) -> list[int]:
    """Return for each card the situation once it is played."""
    beating = _beating(contract, led, top)
    leds = [suit_of(card) if led == _NONE else led for card in range(36)]
    tops = [card if beating >> card & 1 else top for card in range(36)]
    return [_NUMBER[contract, suit, card] for suit, card in zip(leds, tops, strict=True)]


CONTRACT, LED, TOP = np.array(_SITUATIONS).T
BEATING = np.array([_beating(*situation) for situation in _SITUATIONS], np.int64)
OBLIGING = np.array([_obliging(*situation[:2]) for situation in _SITUATIONS], np.int64)
FOLLOWING = np.array([_following(*situation) for situation in _SITUATIONS], np.int64)
UNDERTRUMPS = np.array([_undertrumps(*situation) for situation in _SITUATIONS], np.int64)
_AFTER = np.array([_after(*situation) for situation in _SITUATIONS], np.intp).ravel()
_FREE = cards.DECK & ~UNDERTRUMPS
_ALLOWED = np.column_stack([_FREE, FOLLOWING]).ravel()
_SIDE_CARDS = cards.DECK & ~cards.TRUMPS[CONTRACT]


def legal_cards(hand: Array, situation: Array, must_overtrump: Array) -> Array:
    """Return for each row the mask of the hand's cards that may be played to the open trick."""
    obliged = hand & OBLIGING[situation] != 0
    legal = hand & _ALLOWED[2 * situation + obliged]
    all_trumps = hand & _SIDE_CARDS[situation] == 0
    return either((legal == 0) | (all_trumps & ~must_overtrump), hand, legal)


def add_card(situation: Array, card: Array) -> tuple[Array, Array]:
    """Return the situation after the card, and whether the card is now on top."""
    after = _AFTER[situation * 36 + card]
    return after, after != situation


def _ruled_out_table(lacking: Array) -> Array:
    """Return `ruled_out` as [situation, card], where an undertrump rules out `lacking`."""
    strays, undertrumps = unpack(~FOLLOWING), unpack(UNDERTRUMPS)
    return strays * OBLIGING[:, None] | undertrumps * lacking[:, None]


_RULED_OUT = np.stack([_ruled_out_table(_SIDE_CARDS), _ruled_out_table(_FREE)], 2).ravel()


def ruled_out(situation: Array, card: Array, must_overtrump: Array) -> Array:
    """Return the mask of the cards that a seat can't be holding, given that it played this one."""
    return _RULED_OUT[2 * (situation * 36 + card) + must_overtrump]
