"""A hand to look back on."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.engine.record import Record
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup


@dataclass(frozen=True)
class PastHand:
    """With the seat that it is seen from."""

    record: Record
    seat: int
    names: Sequence[str]
    setup: Setup
    number: int | None = None
    """In its match; None for a hand from a file."""
    stored_as: int | None = None

    @classmethod
    def stored(cls, hand: StoredHand) -> "PastHand":
        """From the seat that the person had. Its review is then stored with it."""
        match = hand.match
        return cls(hand.record, match.seat, match.names, match.setup, hand.number, hand.id)
