"""A Coiffeur hand as a row of pictures."""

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
    """With the sheet, and who has passed."""

    sheet: events.Sheet
    number: int
    """Of the hand in its match."""
    passed: tuple[int, ...] = ()
    row: int = -1

    def total(self, team: int) -> int:
        """On the sheet."""
        return sum(max(points, 0) for points in self.sheet[team])

    def rows_left(self, team: int) -> int:
        """With the one in play."""
        return self.sheet[team].count(OPEN)


def beats(p: Picture, event: Event, turn: int, wait: float) -> Iterator[Beat[Picture]]:
    """For the choice of a row, and its score."""
    match event:
        case events.Passed(seat):
            yield Beat(replace(p, passed=(*p.passed, seat), turn=turn), wait + 0.4, "turn")
        case events.Chose(seat, row, call):
            p = replace(p, caller=seat, row=row, call=call, turned=int(TURNED[call]))
            yield Beat(replace(p, playing=True, turn=turn), wait + 0.9, "chime")
        case events.Written(sheet):
            yield Beat(replace(p, sheet=sheet), 0.6, "chime")
