"""Cards in words: reading and writing deals, and saying why a card is refused."""

from cardtable.engine.batch import Array
from cardtable.engine.errors import RecordError
from cardtable.engine.record import Record, tidy
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import CARD_NAMES, TRUMPS, cards_in
from cardtable.games.jass.state import TrickView
from cardtable.language import LazyText

CARDS = {name.lower(): card for card, name in enumerate(CARD_NAMES)}
HOW_TO_WRITE = "a card is a suit (S H C D) and a rank (6 7 8 9 10 J Q K A), such as HJ"


def read_deal(record: Record) -> list[int]:
    """The 36 cards, nine for each seat in turn."""
    if record.hands is None or [len(hand) for hand in record.hands] != [9] * 4:
        raise RecordError("'hands' must be four hands of nine cards")
    cards: list[int] = []
    for text in (text for hand in record.hands for text in hand):
        if (card := CARDS.get(tidy(text))) is None:
            raise RecordError(f"{text!r} in 'hands' is no card; {HOW_TO_WRITE}")
        if card in cards:
            raise RecordError(f"{CARD_NAMES[card]} is dealt twice")
        cards.append(card)
    return cards


def written(hands: Array) -> list[list[str]]:
    """Four masks as a record's `hands`."""
    return [[CARD_NAMES[card] for card in cards_in(hand)] for hand in hands.tolist()]


def card_refusal(view: TrickView, card: int) -> LazyText:
    """The rule of play that an illegal card breaks."""
    hand, situation, contract = int(view.hand[0]), view.situation[0], view.contract[0]
    if not hand >> card & 1:
        return LazyText("That card is not in the player's hand.")
    if tricks.UNDERTRUMPS[situation] >> card & 1:
        if hand & ~TRUMPS[contract]:
            return LazyText("No undertrumping: a higher trump is already in the trick.")
        return LazyText("With only trumps in hand, you must overtrump if you can.")
    if tricks.LED[situation] == contract:
        return LazyText("Trump was led: you must follow with a trump.")
    return (
        LazyText("You must follow suit or trump.")
        if TRUMPS[contract]
        else LazyText("You must follow suit.")
    )
