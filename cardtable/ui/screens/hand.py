"""A hand to look back on, and its row of moments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardtable.engine.record import Record
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup
from cardtable.tables.match import Match
from cardtable.ui.board import Beat
from cardtable.ui.company import Company
from cardtable.ui.games import SCREENS


@dataclass(frozen=True)
class Hand:
    record: Record
    seat: int
    names: Sequence[str]
    setup: Setup
    number: int | None = None
    """In its match; None for a hand from a file."""
    stored_as: int | None = None

    @classmethod
    def stored(cls, hand: StoredHand) -> "Hand":
        match = hand.match
        return cls(hand.record, match.seat, match.names, match.setup, hand.number, hand.id)


@dataclass(frozen=True)
class Moment:
    ply: int
    beats: Sequence[Beat[Any]]
    """As each seat saw it."""
    settled: bool
    """The move has been told to its end, so the next one is to be made."""

    @property
    def is_stop(self) -> bool:
        return self.settled or self.beats[0].still


def moments(match: Match, names: Sequence[str]) -> list[Moment]:
    told: list[list[list[Beat[Any]]]] = []
    for seat in range(match.game.players):
        board, picture = SCREENS[match.game.name].board(match.game, Company(names, seat)), None
        told.append([])
        for update in match.updates(seat):
            told[-1].append(beats := board.tell(picture, update))
            picture = beats[-1].picture
    return [
        Moment(ply, beats, settled=index == len(by_seat[0]) - 1)
        for ply, by_seat in enumerate(zip(*told, strict=True))
        for index, beats in enumerate(zip(*by_seat, strict=True))
    ]
