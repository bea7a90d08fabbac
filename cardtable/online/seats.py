"""This person's seats at online tables. They are read afresh, for other windows' sake."""

import time

from cardtable.online.limits import Limits
from cardtable.storage.settings import LastTable
from cardtable.storage.store import Store

_MOST = 100


def _code(seat: LastTable) -> str:
    return seat.invitation.rpartition("/")[2]


def seats(store: Store) -> list[LastTable]:
    """The latest first."""
    settings = store.settings()
    return [*settings.tables, *filter(None, [settings.last_table])]


def live_seats(store: Store) -> list[LastTable]:
    """Those whose match may still be going on. No server is asked."""
    return [each for each in seats(store) if time.time() - each.used < Limits.idle_table]


def token_for(store: Store, code: str | None) -> str | None:
    """None if the person has never sat at that table."""
    return next((each.token for each in seats(store) if _code(each) == code), None)


def _save(store: Store, tables: list[LastTable]) -> None:
    settings = store.settings()
    settings.tables, settings.last_table = tables[:_MOST], None
    store.save_settings(settings, "tables", "last_table")


def remember(store: Store, seat: LastTable) -> None:
    """In place of any earlier one at the same table."""
    _save(store, [seat, *(each for each in seats(store) if _code(each) != _code(seat))])


def forget(store: Store, code: str | None) -> None:
    """For a table that its server no longer has."""
    _save(store, [each for each in seats(store) if _code(each) != code])
