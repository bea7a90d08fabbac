"""What every seat sees of a trick."""

from cardtable.engine.game import Event
from cardtable.games.jass.cards import POINTS
from cardtable.games.jass.state import Tricks


class Played(Event, frozen=True):
    """A card falls. `taker` is winning the trick after it."""

    seat: int
    card: int
    taker: int
    announced: int = 0
    """The points of the seat's best meld, with its first card; else 0."""


class TrickTaken(Event, frozen=True):
    """Four cards have fallen."""

    seat: int
    points: int
    """The cards' own, without a bonus."""


def card_played(before: Tricks, after: Tricks, announced: int = 0) -> list[Event]:
    """Between two tables of one row."""
    count, taker = int(after.played_count[0]), int(after.taker[0])
    played = Played(int(before.turn[0]), int(after.plays[0, count - 1]), taker, announced)
    pot = int(before.pot[0] + POINTS[after.contract[0], played.card])
    return [played] if count % 4 else [played, TrickTaken(taker, pot)]
