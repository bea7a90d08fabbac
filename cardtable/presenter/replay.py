"""This module turns a hand into a list of moments, so that a replay can step back and forth.

A move is shown in one or more beats, which are the steps of its animation.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardtable.engine.telling import Beat
from cardtable.engine.viewer import Viewer
from cardtable.games import teller_of
from cardtable.tables.match import Match


@dataclass(frozen=True)
class Moment:
    """Holds one beat of the move that led to `ply`, as every seat saw it."""

    ply: int
    beats: Sequence[Beat[Any]]
    """These are by seat."""
    settled: bool
    """This is set on a move's last beat, after which the next move is to be made."""

    @property
    def is_stop(self) -> bool:
        """Return whether stepping through a replay halts here."""
        return self.settled or self.beats[0].replay_stop


def moments(match: Match) -> list[Moment]:
    """Return the moments of the match's current hand, from the deal to the latest move."""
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
