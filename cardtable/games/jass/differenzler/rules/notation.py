"""Reads the trump of a Differenzler record, and tells a player why a move is refused.

A record of the secret game names its trump suit. In the open game the dealer shows a card, whose
suit is trump. Each seat then predicts its points, before any card is played.
"""

from cardtable.engine.errors import RecordError
from cardtable.engine.record import Record, tidy
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import DECK, SIX, SUITS, card_of
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import View, dealer
from cardtable.games.jass.notation import CARDS, card_refusal, read_hands
from cardtable.language import LazyText


def read_marker(record: Record, secret: bool) -> int:
    """Return the dealer's shown card or, in the secret game, the six of trumps."""
    trump = tidy(str(record.trump))
    if secret:
        if trump not in SUITS:
            raise RecordError(f"the secret game needs a 'trump': one of {', '.join(SUITS)}")
        return card_of(SUITS.index(trump), SIX)
    shown, seat = CARDS.get(tidy(str(record.shown))), dealer(record.first)
    held = read_hands(record)[seat] or DECK
    if shown is None or not held >> shown & 1:
        raise RecordError(f"the open game needs a 'shown' card of the dealer, seat {seat}")
    if record.trump is not None and trump != SUITS[shown // 9]:
        raise RecordError("'trump' is not the suit of the 'shown' card")
    return shown


def refusal(view: View, move: int) -> LazyText:
    """Return the rule that an illegal move breaks, for a view of one row."""
    if view.predicting[0]:
        return LazyText("Everyone predicts before a card is played.")
    if move >= PREDICT:
        return LazyText("The predictions have been made.")
    if (view.hand & tricks.UNDERTRUMPS[view.situation])[0] >> move & 1:
        return LazyText("You can follow suit, so you may not play a lower trump.")
    return card_refusal(view, move)
