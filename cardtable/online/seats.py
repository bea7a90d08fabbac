"""This module remembers the person's seats at online tables, in the settings.

The settings are read afresh each time, since another window may have changed them.
"""

import time

from cardtable.online.limits import Limits
from cardtable.storage.settings import SavedSeat
from cardtable.storage.store import Store

_MAX_SEATS = 100


def _code(seat: SavedSeat) -> str:
    return seat.invitation.rpartition("/")[2]


def seats(store: Store) -> list[SavedSeat]:
    """Return all remembered seats, the latest first."""
    settings = store.settings()
    return [*settings.tables, *filter(None, [settings.last_table])]


def live_seats(store: Store) -> list[SavedSeat]:
    """Return the seats whose match may still be going on, without asking any server."""
    # After the clock is set back, a seat's time lies ahead. It must not count as recent for ever.
    under_way = (each for each in seats(store) if each.used)
    return [each for each in under_way if abs(time.time() - each.used) < Limits.idle_table]


def token_for(store: Store, code: str | None) -> str | None:
    """Return the token for the table with that code, or None if the person never sat there."""
    return next((each.token for each in seats(store) if _code(each) == code), None)


def _save(store: Store, tables: list[SavedSeat]) -> None:
    settings = store.settings()
    settings.tables, settings.last_table = tables[:_MAX_SEATS], None
    store.save_settings(settings, "tables", "last_table")


def remember(store: Store, seat: SavedSeat) -> None:
    """Save a seat, in place of any earlier one at the same table."""
    _save(store, [seat, *(each for each in seats(store) if _code(each) != _code(seat))])


def forget(store: Store, code: str | None) -> None:
    """Drop the seat at a table that its server no longer has."""
    _save(store, [each for each in seats(store) if _code(each) != code])
