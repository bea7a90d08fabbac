"""Who may sit at a table that the first release doesn't know."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from cardtable.games import GAMES, make_game
from cardtable.online import messages as m
from cardtable.online.invitation import read_invitation
from cardtable.online.ledger import Ledger, default_path
from cardtable.online.limits import Limits
from cardtable.online.link import Link
from cardtable.online.remote import RemoteTable
from cardtable.storage.settings import Setup
from tests.online.wire import Client, serving, until

NEWER = [
    {"game": "coiffeur"},
    {"game": "differenzler"},
    {"rules": "tournament"},
    {"options": {"multipliers": {"slalom": 3}}},
    {"options": {"multipliers": {"guschti": 1}}},
    {"options": {"length": 4}},
    {"options": {"match_bonus": False}},
]
newer_tables = pytest.mark.parametrize("rules", NEWER, ids=json.dumps)


@pytest.fixture
def address():
    with serving(Limits()) as address:
        yield address


def released(address, table=None, token=None):
    """With exactly the hello of the release's window."""
    return Client(address, name="Oldie", table=table, token=token, seen=0, take_over=bool(token))


def opened(address):
    host = Client(address, generation=2)
    table = host.next("welcome")["table"]
    host.next("seating")
    return host, table


def configure(host, rules):
    host.send("configure", rules=rules | {"level": "easy"})
    return host.next("seating", lambda news: news["rules"]["level"] == "easy")


def last_words(client):
    """All that it is still sent, until the server hangs up."""
    heard = []
    try:
        while True:
            heard.append(json.loads(client.socket.recv(10)))
    except ConnectionClosed:
        return heard


TOO_OLD = [{"type": "refused", "fault": "version", "reason": m.CLIENT_TOO_OLD}]


def test_the_protocol_names_the_newest_generation():
    games = [make_game(name, rules) for name in GAMES for rules in GAMES[name].game.rule_sets]
    assert max(game.generation for game in games) == m.GENERATION


@newer_tables
def test_the_release_loses_its_seat_to_a_newer_table_and_stays_out(address, rules):
    host, table = opened(address)
    old = released(address, table)
    token = old.next("welcome")["token"]
    assert old.next("seating")["seats"][1]["generation"] == 1
    seats = configure(host, rules)["seats"]
    assert last_words(old) == TOO_OLD
    assert [seat["who"] for seat in seats] == ["person", *["computer"] * 3]
    assert len(Ledger(default_path(0)).tables()[0][1].members) == 1
    assert last_words(released(address, table)) == TOO_OLD
    assert last_words(released(address, table, token)) == TOO_OLD
    assert last_words(Client(address, table=table, generation=1)) == TOO_OLD
    host.send("start")
    host.next("step")
    assert last_words(released(address, table)) == TOO_OLD


def test_an_absent_old_window_loses_its_seat_too(address):
    host, table = opened(address)
    old = released(address, table)
    old.next("welcome")
    old.socket.close()
    host.next("seating", lambda news: news["seats"][1]["who"] == "away")
    assert configure(host, NEWER[0])["seats"][1]["who"] == "computer"


def test_a_refused_change_costs_nobody_a_seat(address):
    host, table = opened(address)
    old = released(address, table)
    old.next("seating")
    assert host.refusal("configure", rules={"game": "coiffeur", "players": 3}) == "setup"
    configure(host, {"rules": "schieber"})
    assert old.next("seating")["rules"]["rules"] == "schieber"


def test_an_old_window_cannot_take_over_a_new_ones_seat(address):
    host = Client(address, generation=2)
    welcome = host.next("welcome")
    configure(host, NEWER[0])
    assert last_words(released(address, welcome["table"], welcome["token"])) == TOO_OLD
    host.send("say", phrase="hello")
    assert host.next("said")


def test_a_window_that_was_updated_keeps_its_seat(address):
    host, table = opened(address)
    token = released(address, table).next("welcome")["token"]
    updated = Client(address, table=table, token=token, generation=2)
    updated.next("seating")
    configure(host, NEWER[0])
    assert updated.next("seating")["rules"]["game"] == "coiffeur"


@pytest.mark.parametrize("hello", [{}, {"seen": 0}, {"take_over": False}], ids=str)
def test_bots_are_welcome_at_every_table(address, hello):
    host, table = opened(address)
    early = Client(address, table=table, **hello)
    token = early.next("welcome")["token"]
    configure(host, NEWER[1])
    assert Client(address, table=table, **hello).next("seating")["you"] == 2
    assert released(address, table, token).next("seating")["you"] == 1


def test_whoever_asks_for_a_newer_table_may_sit_at_it(address):
    host = released(address)
    welcome = host.next("welcome")
    assert configure(host, NEWER[0])["rules"]["game"] == "coiffeur"
    back = released(address, welcome["table"], welcome["token"])
    assert back.next("seating")["rules"]["game"] == "coiffeur"


def test_the_host_learns_why_a_friend_is_gone(address, store):
    table = RemoteTable(Link(read_invitation(address), "Ada"), store)
    until(lambda: table.receive() and table.seating)
    old = released(address, table.welcome.table)
    until(lambda: table.receive() and "Oldie" in table.names)
    table.configure(Setup("coiffeur"))
    until(lambda: table.receive() and "Oldie" not in table.names)
    assert table.notices == ["Oldie had to leave: their cardtable is too old for this table."]
    assert last_words(old)[-1:] == TOO_OLD
    table.close()
