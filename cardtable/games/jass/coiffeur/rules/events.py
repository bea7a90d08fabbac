"""The events of a Coiffeur hand, which the screens show. They are made from a seat's views alone.

From the forehand on, each seat passes or chooses an open row of its team's score sheet, which
settles the contract. After the last trick, that team's points are written there.
"""

from cardtable.engine.game import Event
from cardtable.games.jass.cards import cards_in
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.events import card_played

Sheet = tuple[tuple[int, ...], ...]
"""This holds the points as [team, sheet row], with -1 for a row that is still open."""


class Dealt(Event, frozen=True):
    """A hand begins, with the forehand, the viewer's cards and the sheet so far."""

    first: int
    hand: tuple[int, ...]
    sheet: Sheet


class Passed(Event, frozen=True):
    """The seat leaves the choice to the next."""

    seat: int


class Chose(Event, frozen=True):
    """The seat chooses a row of the sheet, and the call that is played for it."""

    seat: int
    row: int
    call: int


class Written(Event, frozen=True):
    """The last trick is over, and the sheet now has this hand on it."""

    sheet: Sheet


def events(before: View | None, after: View) -> list[Event]:
    """Return what happened between two views of one hand. `before` is None at the deal."""
    sheet = tuple(map(tuple, after.sheet[0].tolist()))
    if before is None:
        return [Dealt(int(after.first[0]), tuple(cards_in(int(after.hand[0]))), sheet)]
    if after.contract[0] < 0:
        return [Passed(int(before.turn[0]))]
    if before.contract[0] < 0:
        return [Chose(int(after.chooser[0]), int(after.row[0]), int(after.call[0]))]
    return card_played(before, after) + ([Written(sheet)] if after.finished[0] else [])
