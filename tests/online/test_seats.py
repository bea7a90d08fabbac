"""The seats at online tables that a window remembers."""

import time

import pytest

from cardtable.online import seats
from cardtable.storage.settings import SavedSeat
from cardtable.storage.store import Store

HOUR, NOW = 3600, 1_800_000_000


@pytest.mark.parametrize(
    ("used", "now", "live"),
    [
        (NOW, NOW + HOUR, True),
        (NOW, NOW + 25 * HOUR, False),
        (NOW, NOW - HOUR, True),
        (NOW, NOW - 365 * 24 * HOUR, False),
        (0, HOUR, False),  # the match is over, and the clock has fallen back to 1970
    ],
)
def test_a_seat_is_live_for_a_day_whichever_way_the_clock_has_moved(
    tmp_path, monkeypatch, used, now, live
):
    store, seat = Store(tmp_path / "games"), SavedSeat("host/CODE", "token", False, used)
    seats.remember(store, seat)
    monkeypatch.setattr(time, "time", lambda: now)
    assert seats.live_seats(store) == [seat] * live
    assert seats.seats(store) == [seat]
