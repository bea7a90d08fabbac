"""Jass in words: reading deals and moves, and saying why a move is refused."""

from cardtable.engine.errors import RecordError
from cardtable.engine.record import Record, tidy
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import CARD_NAMES, CONTRACTS, TRUMPS
from cardtable.games.jass.schieber.rules.moves import FIRST_CALL, MOVE_NAMES, PUSH
from cardtable.games.jass.schieber.rules.view import View
from cardtable.language import Later

_MOVES = {name.lower(): move for move, name in enumerate(MOVE_NAMES)}
_HOW_TO_WRITE = "a card is a suit (S H C D) and a rank (6 7 8 9 10 J Q K A), such as HJ"


def read_move(text: str) -> int:
    """Its number, or an error that says how moves are written."""
    move = _MOVES.get(tidy(text))
    if move is None:
        calls = ", ".join(MOVE_NAMES[FIRST_CALL:])
        raise RecordError(f"no such move; {_HOW_TO_WRITE}, and the calls are {calls}")
    return move


def read_deal(record: Record) -> list[int]:
    """The 36 cards, nine for each seat in turn."""
    if record.hands is None or [len(hand) for hand in record.hands] != [9] * 4:
        raise RecordError("'hands' must be four hands of nine cards")
    cards: list[int] = []
    for text in (text for hand in record.hands for text in hand):
        card = _MOVES.get(tidy(text), PUSH)
        if card >= FIRST_CALL:
            raise RecordError(f"{text!r} in 'hands' is no card; {_HOW_TO_WRITE}")
        if card in cards:
            raise RecordError(f"{CARD_NAMES[card]} is dealt twice")
        cards.append(card)
    return cards


def refusal(view: View, move: int) -> Later:
    """The rule that an illegal move breaks."""
    if view.contract[0] >= 0:
        return (
            _card_refusal(view, move)
            if move < FIRST_CALL
            else Later("The contract is already called.")
        )
    if move < FIRST_CALL:
        return Later("The contract must be called before a card is played.")
    if move == PUSH:
        return Later("After a push the partner must call.")
    offered = (name for name, on in zip(CONTRACTS, view.multipliers[0], strict=True) if on)
    return Later(
        "These rules allow only these contracts: {contracts}.", contracts=", ".join(offered)
    )


def _card_refusal(view: View, card: int) -> Later:
    hand, situation, contract = int(view.hand[0]), view.situation[0], view.contract[0]
    if not hand >> card & 1:
        return Later("That card is not in the player's hand.")
    if tricks.UNDERTRUMPS[situation] >> card & 1:
        if hand & ~TRUMPS[contract]:
            return Later("No undertrumping: a higher trump is already in the trick.")
        return Later("With only trumps in hand, you must overtrump if you can.")
    if tricks.LED[situation] == contract:
        return Later("Trump was led: you must follow with a trump.")
    return (
        Later("You must follow suit or trump.")
        if TRUMPS[contract]
        else Later("You must follow suit.")
    )
