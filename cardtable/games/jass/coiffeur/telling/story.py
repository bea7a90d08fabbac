"""This module turns Coiffeur's own events into beats, which a client shows one by one.

A beat is one step of the animation: a picture of the table, a pause and a sound. The beats of cards
and tricks are shared by all Jass games.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardtable.engine.game import Event
from cardtable.engine.telling import Beat
from cardtable.games.jass.coiffeur.rules import events
from cardtable.games.jass.coiffeur.rules.moves import TURNED
from cardtable.games.jass.coiffeur.rules.state import OPEN
from cardtable.games.jass.telling.story import TrickPicture


@dataclass(frozen=True, kw_only=True)
class Picture(TrickPicture):
    """Adds the score sheet, the chosen row and the seats that have passed to the shown table."""

    sheet: events.Sheet
    number: int
    """This is the hand's number in its match."""
    passed: tuple[int, ...] = ()
    row: int = -1

    def total(self, team: int) -> int:
        """Return the sum of a team's scores on the sheet."""
        return sum(max(points, 0) for points in self.sheet[team])

    def rows_left(self, team: int) -> int:
        """Count the rows that a team has not yet scored, including one that is in play."""
        return self.sheet[team].count(OPEN)


def beats(p: Picture, event: Event, turn: int, wait: float) -> Iterator[Beat[Picture]]:
    """Yield the beat for a pass, a chosen row or a written score, and none for other events."""
    match event:
        case events.Passed(seat):
            yield Beat(replace(p, passed=(*p.passed, seat), turn=turn), wait + 0.4, "turn")
        case events.Chose(seat, row, call):
            p = replace(p, caller=seat, row=row, call=call, turned=int(TURNED[call]))
            yield Beat(replace(p, playing=True, turn=turn), wait + 0.9, "chime")
        case events.Written(sheet):
            yield Beat(replace(p, sheet=sheet), 0.6, "chime")
