"""Cards and contracts as integers. A set of cards is a 36-bit mask."""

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
SUIT_SHIFTS = 9 * np.arange(4)
WHOLE_SUIT = (511 << SUIT_SHIFTS).repeat(9)
"""By card: the mask of its suit."""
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
    """From 0 to 35, suit by suit and from the six up."""
    return 9 * suit + rank


def suit_of(card: int) -> int:
    return card // 9


def rank_of(card: int) -> int:
    return card % 9


def suit_mask(suit: int) -> int:
    """The suit's nine cards."""
    return 511 << 9 * suit


def cards_in(mask: int) -> list[int]:
    """In rising order."""
    return [card for card in range(36) if mask >> card & 1]


def order_of(suit: int, contract: int) -> int:
    """Which of ORDERS the suit follows."""
    return 2 if contract == UNDENUFE else int(suit == contract)


def strength(card: int, contract: int) -> int:
    """From 0 to 8, within the card's own suit."""
    return 8 - ORDERS[order_of(suit_of(card), contract)].index(rank_of(card))


def points(card: int, contract: int) -> int:
    """What the card counts in a trick under that contract."""
    worth = {ACE: 11, KING: 4, QUEEN: 3, JACK: 2, TEN: 10}
    if contract == suit_of(card):
        worth |= {JACK: 20, NINE: 14}
    elif contract == OBENABE:
        worth |= {EIGHT: 8}
    elif contract == UNDENUFE:
        worth |= {EIGHT: 8, SIX: 11, ACE: 0}
    return worth.get(rank_of(card), 0)


# Tables by contract have a last row for NO_CONTRACT, which indexes as -1.
CONTRACT_ROWS = (*range(6), NO_CONTRACT)
POINTS = np.array([[points(card, row) for card in range(36)] for row in CONTRACT_ROWS], np.int16)
SUIT_ORDER = np.array([[order_of(suit, row) for suit in range(4)] for row in CONTRACT_ROWS])
STRENGTHS = np.array([[strength(c, row) for c in range(36)] for row in CONTRACT_ROWS], np.int8)
ABOVE = (STRENGTHS[:, None] > STRENGTHS[..., None]) @ BIT & WHOLE_SUIT
"""By contract and card: the mask of the stronger cards of its suit."""
TRUMPS = np.array([*map(suit_mask, range(4)), 0, 0, 0], np.int64)
STOECK = TRUMPS & sum(1 << card_of(suit, rank) for suit in range(4) for rank in (QUEEN, KING))


def by_suit(masks: Array) -> Array:
    """Masks split along a new first axis into four 9-bit holdings."""
    return masks >> SUIT_SHIFTS.reshape(4, *[1] * masks.ndim) & 511


def unpack(masks: Array, width: int = 36) -> Array:
    """Masks as booleans along a new last axis."""
    octets = np.ascontiguousarray(masks, "<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=width, bitorder="little").view(bool)
