"""A page whose WebSocket never opens gets its news by long polling."""

import logging
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from cardtable.online.limits import Limits
from cardtable.web import live, sessions
from tests.online.wire import Client, serving
from tests.web.forms import Guest


def poll(guest, cursor="", **query):
    answer = guest.http.get(f"{guest.url}/live", params=query, headers={"x-cursor": cursor})
    return answer.text, answer.headers.get("x-cursor")


def test_a_poll_waits_for_news_and_a_side_page_is_called_back(monkeypatch):
    with serving(Limits()) as address, ThreadPoolExecutor() as threads:
        guest = Guest(address)
        guest.post(name="Jo", game="jass")
        page, cursor = poll(guest, "junk")
        assert "Your table" in page
        waiting = threads.submit(poll, guest, cursor)
        Guest(guest.url).post(name="Wilma")
        page, cursor = waiting.result()
        assert "Wilma" in page
        monkeypatch.setattr(live, "_HEARTBEAT", 0.01)
        assert poll(guest, cursor)[0] == ""
        guest.post(start="")
        assert poll(guest, cursor, show="rules")[0] == guest.code
        assert poll(Guest(guest.url))[0] == "?"


def test_a_polling_phone_is_present_until_it_stops(monkeypatch):
    monkeypatch.setattr(sessions, "_RELOAD_SECONDS", 0.3)
    monkeypatch.setattr(live, "_HEARTBEAT", 0.8)
    with serving(Limits()) as address:
        host = Client(address)
        guest = Guest(f"{address}/{host.next('welcome')['table']}")
        guest.post(name="Jo")
        assert poll(guest, poll(guest)[1])[0] == ""
        host.send("say", phrase=(phrase := "thanks"))
        host.next("said", lambda said: said["phrase"] == phrase)
        is_away = lambda seating: "away" in [seat["who"] for seat in seating["seats"]]
        assert not any(map(is_away, host.seatings))
        host.next("seating", is_away)


def test_a_server_stops_quietly_during_a_poll(caplog):
    with ThreadPoolExecutor() as threads:
        with serving(Limits()) as address:
            guest = Guest(address)
            guest.post(name="Jo", game="jass")
            waiting = threads.submit(poll, guest, poll(guest)[1])
            guest.get()
        with pytest.raises(httpx.TransportError):
            waiting.result()
    assert not [each for each in caplog.records if each.levelno >= logging.ERROR]
