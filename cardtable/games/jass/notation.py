"""Jass cards as text: reading and writing a record's deal, and saying why a card is refused.

All three Jass games use it. A mask is a set of cards as 36 bits.
"""

from collections.abc import Iterable

from cardtable.engine.batch import Array
from cardtable.engine.errors import RecordError
from cardtable.engine.record import Record, tidy
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import CARD_NAMES, TRUMPS, cards_in
from cardtable.games.jass.state import TrickView
from cardtable.language import LazyText

CARDS = {name.lower(): card for card, name in enumerate(CARD_NAMES)}
HOW_TO_WRITE = "a card is a suit (S H C D) and a rank (6 7 8 9 10 J Q K A), such as HJ"


def read_cards(texts: Iterable[str], field: str, seen: int = 0) -> int:
    """Return the mask of the cards in a record's field. None may come twice, or be in `seen`."""
    mask = 0
    for text in texts:
        if (card := CARDS.get(tidy(text))) is None:
            raise RecordError(f"{text!r} in '{field}' is no card; {HOW_TO_WRITE}")
        if (seen | mask) >> card & 1:
            raise RecordError(f"{CARD_NAMES[card]} is dealt twice")
        mask |= 1 << card
    return mask


def read_hands(record: Record) -> list[int]:
    """Return each seat's cards as a mask, which is 0 for unknown ones, or raise a RecordError."""
    if [9 if hand is None else len(hand) for hand in record.hands or ()] != [9] * 4:
        raise RecordError("'hands' must be four hands of nine cards, or null for an unknown one")
    masks: list[int] = []
    for hand in record.hands or ():
        masks.append(read_cards(hand or (), "hands", sum(masks)))
    return masks


def written(hands: Array) -> list[list[str]]:
    """Return four masks as the lists of card names that a record's `hands` has."""
    return [[CARD_NAMES[card] for card in cards_in(hand)] for hand in hands.tolist()]


def card_refusal(view: TrickView, card: int) -> LazyText:
    """Return the rule of play that an illegal card breaks, for a view of one row."""
    hand, situation, contract = int(view.hand[0]), view.situation[0], view.contract[0]
    if not hand >> card & 1:
        return LazyText("That card is not in the player's hand.")
    if tricks.UNDERTRUMPS[situation] >> card & 1:
        if hand & ~TRUMPS[contract]:
            return LazyText("No undertrumping: a higher trump is already in the trick.")
        return LazyText("With only trumps in hand, you must overtrump if you can.")
    if tricks.LED[situation] == contract:
        return LazyText("Trump was led: you must follow with a trump.")
    if hand & TRUMPS[contract] & ~tricks.UNDERTRUMPS[situation]:
        return LazyText("You must follow suit or trump.")
    return LazyText("You must follow suit.")


def play_refusal(view: TrickView, move: int) -> LazyText:
    """Return why a card is illegal, or any move once the contract is called."""
    if view.contract[0] < 0:
        return LazyText("The contract must be called before a card is played.")
    if move >= len(CARD_NAMES):
        return LazyText("The contract is already called.")
    return card_refusal(view, move)
