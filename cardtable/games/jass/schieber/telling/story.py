"""This module turns Schieber's own events into beats, which a client shows one by one.

A beat is one step of the animation: a picture of the table, a pause and a sound. To push is to
leave the call to one's partner, and Stöck is the king and queen of trumps in one hand.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import Event
from cardtable.engine.telling import Beat
from cardtable.games.jass.events import Played
from cardtable.games.jass.partnership.melds import Meld
from cardtable.games.jass.partnership.moves import TURNED
from cardtable.games.jass.partnership.state import Sum
from cardtable.games.jass.schieber.rules import events
from cardtable.games.jass.telling.story import TrickPicture, trick_beats


@dataclass(frozen=True, kw_only=True)
class Picture(TrickPicture):
    """Adds the call, the melds and the points scored so far to the shown table."""

    before: tuple[int, ...]
    """These are the teams' totals before this hand."""
    hands_left: int
    pushed: bool = False
    multiplier: int = 0
    announced: tuple[tuple[int, int], ...] = ()
    """These are the seats that have announced a meld, each with its points."""
    melds: tuple[tuple[Meld, ...], ...] = ()
    stoeck: int = NOBODY
    scored: tuple[events.Scored, ...] = ()

    @property
    def shows_melds(self) -> bool:
        """Return whether the melds that score are being laid open just now."""
        return isinstance(self.news, events.MeldsShown)

    def points(self, team: int, *sources: Sum) -> int:
        """Return a team's points in this hand from these sources or from all, unmultiplied."""
        return sum(s.points for s in self.scored if s.team == team and s.source in (sources or Sum))

    def total(self, team: int) -> int:
        """Return a team's total in the match, including this hand so far."""
        return self.before[team] + self.multiplier * self.points(team)


def beats(p: Picture, event: Event, turn: int, wait: float) -> Iterator[Beat[Picture]]:
    """Yield the beats for an event, or none for a card without a meld or a finished trick."""
    match event:
        case events.Pushed():
            yield Beat(replace(p, pushed=True, turn=turn), wait + 0.6, "turn")
        case events.Called(seat, call, multiplier):
            p = replace(p, caller=seat, call=call, turned=int(TURNED[call]), playing=True)
            yield Beat(replace(p, multiplier=multiplier, turn=turn), wait + 0.6, "chime")
        case Played(seat, announced=points) if points:
            p = replace(p, announced=(*p.announced, (seat, points)))
            yield from trick_beats(p, event, turn, wait + 0.5)
        case events.MeldsShown(melds):
            yield Beat(replace(p, melds=melds), 2.2 + 0.5 * sum(map(len, melds)), "chime", True)
        case events.StoeckShown(seat):
            yield Beat(replace(p, stoeck=seat), 1.4, "chime")
        case events.Scored():
            yield Beat(replace(p, scored=(*p.scored, event)))
