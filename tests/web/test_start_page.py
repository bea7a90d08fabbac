"""The start page: what it remembers, and the tables that it opens, lists and removes."""

import re
import time
from datetime import date
from types import SimpleNamespace

import pytest

from cardtable.games import GAMES, make_game
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.limits import DAY, Limits
from cardtable.online.table_store import TableStore, default_path
from cardtable.web.browser import Browser
from tests.online.test_room import seated
from tests.online.wire import serving
from tests.support import random_match
from tests.web.forms import Guest, Page


@pytest.fixture
def guest():
    with serving(Limits()) as address:
        guest = Guest(address)
        guest.home = guest.url
        yield guest


def at_home(guest, **query):
    guest.url = guest.home
    return guest.get(**query)


def send(guest, query=None, **form):
    return guest._reach(guest.http.post(guest.home, params=query, data=form))


def checked(page, name):
    return [each["value"] for each in page.named(name) if "checked" in each]


def stored():
    return {code: roster for code, roster, _used in TableStore(default_path(0)).load_tables()}


@pytest.mark.parametrize(
    ("query", "form"),
    [
        ({}, {"game": "jass"}),
        ({"host": "jass"}, {"name": "Jo"}),
        ({"show": "configure"}, {"play": ""}),
    ],
    ids=str,
)
def test_a_double_tap_opens_one_table_and_a_new_visit_another(guest, query, form):
    for tables in (1, 2):
        (form_id,) = at_home(guest, **query).values("form_id")
        for _tap in range(2):
            send(guest, query, form_id=form_id, **form)
        assert len(stored()) == (1 if "host" in query else tables)  # Back leads to one's own lobby


def test_every_table_is_listed_with_its_game_score_and_date_until_it_is_removed(guest):
    codes = []
    for game in [*GAMES, "loveletter"]:
        send(guest, game=game, level="easy")
        codes.insert(0, guest.code)
    start = at_home(guest)
    assert start.values("remove") == codes
    assert f"Coiffeur · Us 0 · Them 0 · {date.today():%d.%m.%Y}" in start.text
    assert "kept for 30 days" in start.text
    for _tap in range(2):
        assert send(guest, remove=codes[1]).values("remove") == [codes[0], *codes[2:]]
    assert set(stored()) == {codes[0], *codes[2:]}


def test_a_listed_score_counts_the_finished_hands(guest):
    send(guest, game="jass", level="easy")
    guest.play_hand()
    us, them = map(int, re.search(r"Us (\d+) · Them (\d+)", at_home(guest).text).groups())
    assert us + them >= 157


def test_removing_a_shared_table_gives_up_only_ones_own_seat(guest):
    send(guest, game="jass", name="Jo")
    code, friend = guest.code, Guest(guest.url)
    friend.post(name="Bo")
    Guest(guest.home).post(remove=code)
    assert [each.name for each in stored()[code].members] == ["Jo", "Bo"]
    assert not send(guest, remove=code).values("remove")
    assert [each.name for each in stored()[code].members] == ["Bo"]


@pytest.mark.parametrize(("people", "days"), [(1, 30), (2, 1)])
def test_a_match_against_the_computers_is_kept_for_thirty_days(monkeypatch, people, days):
    game = make_game("jass")
    room, heard, key = seated(game, random_match(game).record.with_moves([]), 0)
    if people > 1:
        room.roster = lobby.joined(room.roster, m.Hello(1, "Bo"), "other", late=False)
    room.disconnect(key, heard)
    monkeypatch.setattr("cardtable.online.room.time", SimpleNamespace(time=lambda: now))
    for seconds, expired in ((-60, False), (60, True)):
        now = time.time() + days * DAY + seconds
        assert room.expired == expired


def test_the_cookie_holds_its_tables_and_forgets_the_expired_ones_first():
    connection = SimpleNamespace(cookies={}, headers={}, url=SimpleNamespace(scheme="http"))
    browser, codes = Browser(connection), [f"{number:016}" for number in range(200)]
    for code in codes:
        browser.visit(code, existing=codes[:1])
    assert codes[0] in browser.choices.tables
    assert len(browser.choices.tables) == 80


def test_the_game_and_the_level_outlast_a_match_a_language_and_play_with_friends(guest):
    send(guest, game="loveletter", level="easy")
    start = at_home(guest)
    assert checked(start, "game") + checked(start, "level-loveletter") == ["loveletter", "easy"]
    start = send(guest, game="coiffeur", language="fr", **{"level-coiffeur": "medium"})
    assert checked(start, "game") + checked(start, "level-coiffeur") == ["coiffeur", "medium"]
    assert checked(start, "level-loveletter") + checked(start, "level-jass") == ["easy", "hard"]
    assert len(stored()) == 1
    send(guest, game="differenzler", level="easy", friends="")
    send(guest, {"host": "differenzler"}, name="Jo")
    rules = stored()[guest.code].rules
    assert (rules.game, rules.level) == ("differenzler", "easy")


def test_a_name_and_a_portrait_outlast_a_change_of_language_which_takes_no_seat(guest):
    send(guest, game="jass", name="Host")
    for url in (guest.url, f"{guest.home}/?host=jass"):
        friend = Guest(url)
        door = Page(friend.http.get(url))
        assert {each["form"] for each in door.named("language")} == {"choices"}
        form = {"name": "Jo", "portrait": "12", "language": "de"}
        door = Page(friend.http.post(url, data=form))
        assert door.values("name") + checked(door, "portrait") == ["Jo", "12"]
    assert [len(roster.members) for roster in stored().values()] == [1]


def test_rules_and_players_are_chosen_before_playing_alone_and_stay(guest):
    assert "Schieber (Chibre)" in at_home(guest).text
    assert "Handmaid" in send(guest, game="loveletter", level="easy", show="rules").text
    assert send(guest, game="loveletter", show="configure").values("rules") == ["classic", "2019"]
    for form in ({"rules": "2019"}, {"rule": "0 1"}, {"game": "jass"}, {"game": "loveletter"}):
        send(guest, {"show": "configure"}, **form)
    assert not stored()
    assert "2019 edition 5 players" in at_home(guest).text
    send(guest, {"show": "configure"}, play="")
    assert stored()[guest.code].rules == m.Rules("loveletter", "2019", 5, {}, "easy")


def test_rules_that_do_not_exist_are_refused_and_not_remembered(guest):
    refused = guest.http.post(guest.home, params={"show": "configure"}, data={"rules": "poker"})
    assert refused.status_code == 400
    assert "Chibre Play to 1500" in at_home(guest).text
