"""A hand as a row of moments, for going back and forth in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardtable.engine.telling import Beat
from cardtable.engine.viewer import Viewer
from cardtable.games import teller_of
from cardtable.tables.match import Match


@dataclass(frozen=True)
class Moment:
    """One beat of a move."""

    ply: int
    beats: Sequence[Beat[Any]]
    """As each seat saw it."""
    settled: bool
    """The move has been told to its end, so the next one is to be made."""

    @property
    def is_stop(self) -> bool:
        """Whether stepping through a replay halts here."""
        return self.settled or self.beats[0].still


def moments(match: Match) -> list[Moment]:
    """From the deal to the latest move."""
    told: list[list[list[Beat[Any]]]] = []
    for seat in range(match.game.players):
        teller, picture = teller_of(match.game, Viewer(me=seat)), None
        told.append([])
        for update in match.updates(seat):
            told[-1].append(beats := teller.beats(picture, update))
            picture = beats[-1].picture
    return [
        Moment(ply, beats, settled=index == len(by_seat[0]) - 1)
        for ply, by_seat in enumerate(zip(*told, strict=True))
        for index, beats in enumerate(zip(*by_seat, strict=True))
    ]
