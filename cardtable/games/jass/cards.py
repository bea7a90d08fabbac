"""The Jass deck as integers: cards, contracts, and what each card counts and beats.

A card is a number from 0 to 35, and a set of cards is a 36-bit mask. A contract says how a hand is
played: with one suit as trump, or without trumps as Obenabe (the ace is highest) or Undenufe (the
six is highest). Stöck is the king and queen of trumps in one hand. The match bonus goes to a team
that takes all nine tricks.
"""

import numpy as np

from cardtable.engine.batch import Array

SUITS = ("spades", "hearts", "clubs", "diamonds")
RANKS = ("6", "7", "8", "9", "10", "J", "Q", "K", "A")
SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(9)
SPADES, HEARTS, CLUBS, DIAMONDS, OBENABE, UNDENUFE = range(6)
CONTRACTS = (*SUITS, "obenabe", "undenufe")
NO_CONTRACT = -1

CARD_NAMES = tuple(suit[0].upper() + rank for suit in SUITS for rank in RANKS)

DECK = (1 << 36) - 1
BIT = 1 << np.arange(36, dtype=np.int64)
SUIT_SHIFTS = 9 * np.arange(4, dtype=np.int64)
WHOLE_SUIT = (511 << SUIT_SHIFTS).repeat(9)
"""This holds for each card the mask of its suit."""
# Index -1, a card not yet played, finds the 0 at the end.
BIT_OR_0, SUIT_OR_0 = np.append(BIT, 0), np.append(WHOLE_SUIT, 0)

# A suit's ranks, strongest first.
PLAIN_ORDER = (ACE, KING, QUEEN, JACK, TEN, NINE, EIGHT, SEVEN, SIX)
TRUMP_ORDER = (JACK, NINE, ACE, KING, QUEEN, TEN, EIGHT, SEVEN, SIX)
ORDERS = (PLAIN_ORDER, TRUMP_ORDER, PLAIN_ORDER[::-1])

LAST_TRICK_BONUS = 5
MATCH_BONUS = 100
STOECK_POINTS = 20


def card_of(suit: int, rank: int) -> int:
    """Return the card's number, which runs suit by suit and from the six up."""
    return 9 * suit + rank


def suit_of(card: int) -> int:
    """Return the card's suit as an index into SUITS."""
    return card // 9


def rank_of(card: int) -> int:
    """Return the card's rank as an index into RANKS."""
    return card % 9


def suit_mask(suit: int) -> int:
    """Return the mask of the suit's nine cards."""
    return 511 << 9 * suit


def cards_in(mask: int) -> list[int]:
    """Return the cards of a mask in rising order."""
    return [card for card in range(36) if mask >> card & 1]


def order_of(suit: int, contract: int) -> int:
    """Return which of ORDERS the suit follows under that contract."""
    return 2 if contract == UNDENUFE else int(suit == contract)


def strength(card: int, contract: int) -> int:
    """Return how high the card ranks within its own suit, from 0 for the weakest to 8."""
    return 8 - ORDERS[order_of(suit_of(card), contract)].index(rank_of(card))


def points(card: int, contract: int) -> int:
    """Return what the card counts in a trick under that contract."""
    by_rank = {ACE: 11, KING: 4, QUEEN: 3, JACK: 2, TEN: 10}
    if contract == suit_of(card):
        by_rank |= {JACK: 20, NINE: 14}
    elif contract == OBENABE:
        by_rank |= {EIGHT: 8}
    elif contract == UNDENUFE:
        by_rank |= {EIGHT: 8, SIX: 11, ACE: 0}
    return by_rank.get(rank_of(card), 0)


# Tables by contract have a last row for NO_CONTRACT, which indexes as -1.
CONTRACT_ROWS = (*range(6), NO_CONTRACT)
POINTS = np.array([[points(card, row) for card in range(36)] for row in CONTRACT_ROWS], np.int16)
SUIT_ORDER = np.array([[order_of(suit, row) for suit in range(4)] for row in CONTRACT_ROWS])
STRENGTHS = np.array([[strength(c, row) for c in range(36)] for row in CONTRACT_ROWS], np.int8)
ABOVE = (STRENGTHS[:, None] > STRENGTHS[..., None]) @ BIT & WHOLE_SUIT
"""This holds the mask of the stronger cards of the same suit, as [contract, card]."""
TRUMPS = np.array([*map(suit_mask, range(4)), 0, 0, 0], np.int64)
STOECK = TRUMPS & sum(1 << card_of(suit, rank) for suit in range(4) for rank in (QUEEN, KING))


def by_suit(masks: Array) -> Array:
    """Split masks along a new first axis into the four suits, with nine bits for each."""
    return masks >> SUIT_SHIFTS.reshape(4, *[1] * masks.ndim) & 511


def unpack(masks: Array, width: int = 36) -> Array:
    """Return masks as booleans along a new last axis."""
    octets = np.ascontiguousarray(masks, "<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=width, bitorder="little").view(bool)
