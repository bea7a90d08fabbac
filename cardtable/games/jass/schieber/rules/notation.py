"""Reads the melds of a partly known Schieber record, and tells a player why a move is refused.

A hand opens with a call of the contract, or with a push, which leaves the call to the partner.
"""

from cardtable.engine.errors import RecordError
from cardtable.engine.record import Record, convert
from cardtable.games.jass.calls import CALL_NAMES
from cardtable.games.jass.cards import CARD_NAMES, STOECK, cards_in
from cardtable.games.jass.notation import play_refusal, read_cards
from cardtable.games.jass.partnership.melds import melds_in
from cardtable.games.jass.partnership.moves import FIRST_CALL, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.language import LazyText


def meld_cards(cards: int, schieber: bool) -> int:
    """Return the mask of those cards that are in a meld, or are a suit's king and queen."""
    in_melds = {card for meld in melds_in(cards, schieber) for card in meld.cards}
    pairs = [pair for pair in STOECK.tolist() if cards & pair == pair]
    return sum(1 << card for card in in_melds) | sum(pairs)


def read_meld_cards(cards: list[str] | None) -> int:
    """Return the mask of a seat's `melds`. A card in a run and in a four may be listed twice."""
    return read_cards(dict.fromkeys(cards or ()), "melds")


def read_melds(record: Record, schieber: bool) -> list[int]:
    """Return by seat the mask of the cards in the record's `melds`, or raise a RecordError."""
    listed = [None] * 4 if record.melds is None else record.melds
    by_seat = convert(listed, list[list[str] | None], "lists of cards in 'melds'")
    if len(by_seat) != 4:
        raise RecordError("'melds' must have a list of cards for each of the four seats")
    masks = [read_meld_cards(cards) for cards in by_seat]
    for seat, mask in enumerate(masks):
        if loose := cards_in(mask & ~meld_cards(mask, schieber)):
            raise RecordError(f"{CARD_NAMES[loose[0]]} is in no meld of seat {seat} in 'melds'")
        if mask.bit_count() > 9:
            raise RecordError(f"seat {seat} has more than nine cards in 'melds'")
    return masks


def refusal(view: View, move: int) -> LazyText:
    """Return the rule that an illegal move breaks, for a view of one row."""
    if view.contract[0] >= 0 or move < FIRST_CALL:
        return play_refusal(view, move)
    if move == PUSH:
        return LazyText("After a push the partner must call.")
    offered = ", ".join(name for name, on in zip(CALL_NAMES, view.offers[0], strict=True) if on)
    return LazyText("These rules allow only these contracts: {contracts}.", contracts=offered)
