"""The events of card play, which all Jass games report to the screens in the same way.

Each game's own `events` module adds the deal, the call and the scoring.
"""

from cardtable.engine.game import Event
from cardtable.games.jass.cards import POINTS
from cardtable.games.jass.state import Tricks


class Played(Event, frozen=True):
    """A card is played. `taker` is the seat that is winning the trick after it."""

    seat: int
    card: int
    taker: int
    announced: int = 0
    """With a seat's first card, this is the points of its best meld (a run, or four of a rank).
    Otherwise it is 0."""


class TrickTaken(Event, frozen=True):
    """Four cards have been played, and `seat` takes them."""

    seat: int
    points: int
    """These are the cards' own points, without a bonus."""


def card_played(before: Tricks, after: Tricks, announced: int = 0) -> list[Event]:
    """Return the events of the one card that lies between two positions, each of one row."""
    count, taker = int(after.played_count[0]), int(after.taker[0])
    played = Played(int(before.turn[0]), int(after.plays[0, count - 1]), taker, announced)
    pot = int(before.pot[0] + POINTS[after.contract[0], played.card])
    return [played] if count % 4 else [played, TrickTaken(taker, pot)]
