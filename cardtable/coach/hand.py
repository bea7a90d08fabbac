"""Replays, reviews and puzzles all take their hand as a `PastHand`."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.engine.record import Record
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable


@dataclass(frozen=True)
class PastHand:
    """Holds a hand that was played, and the seat from which it is seen."""

    record: Record
    seat: int
    names: Sequence[str]
    setup: Setup
    number: int | None = None
    """This counts from 1 in the hand's match, and is None for a hand from a file."""
    stored_as: int | None = None

    @classmethod
    def at(cls, table: LocalTable, record: Record, number: int) -> "PastHand":
        """Return the hand that has just been finished at a table."""
        return cls(record, table.seat, table.names, table.setup, number, table.hand_id)

    @classmethod
    def stored(cls, hand: StoredHand) -> "PastHand":
        """Return a stored hand as seen from the person's seat. Its review will be stored too."""
        match = hand.match
        return cls(hand.record, match.seat, match.names, match.setup, hand.number, hand.id)
