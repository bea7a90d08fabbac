"""What a seat sees happen in a Coiffeur hand."""

from cardtable.engine.game import Event
from cardtable.games.jass.cards import cards_in
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.events import card_played

Sheet = tuple[tuple[int, ...], ...]
"""By team and row."""


class Dealt(Event, frozen=True):
    """The viewer's cards, the forehand, and the sheet so far."""

    first: int
    hand: tuple[int, ...]
    sheet: Sheet


class Passed(Event, frozen=True):
    """The seat leaves the choice to the next."""

    seat: int


class Chose(Event, frozen=True):
    """A row, and what is played for it."""

    seat: int
    row: int
    call: int


class Written(Event, frozen=True):
    """After the last trick: the sheet with this hand on it."""

    sheet: Sheet


def events(before: View | None, after: View) -> list[Event]:
    """Between two views of one row; `before` is None at the deal."""
    sheet = tuple(map(tuple, after.sheet[0].tolist()))
    if before is None:
        return [Dealt(int(after.first[0]), tuple(cards_in(int(after.hand[0]))), sheet)]
    if after.contract[0] < 0:
        return [Passed(int(before.turn[0]))]
    if before.contract[0] < 0:
        return [Chose(int(after.chooser[0]), int(after.row[0]), int(after.call[0]))]
    return card_played(before, after) + ([Written(sheet)] if after.finished[0] else [])
