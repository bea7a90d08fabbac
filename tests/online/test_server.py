"""The protocol, spoken to a real server."""

import ssl
import subprocess
import sys
from pathlib import Path

import pytest
import trustme
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardtable.online import messages as m
from cardtable.online.limits import Limits
from cardtable.online.sockets import read_request
from cardtable.online.table_store import TableStore, default_path
from cardtable.tables.portraits import FOR_PEOPLE
from tests.online.wire import Client, ServerProcess, serving, two_people, until
from tests.processes import PATIENCE
from tests.support import run

BOT = [sys.executable, Path(__file__).parents[2] / "docs" / "example_bot.py"]


def test_the_example_bot_plays_a_match_that_stays_out_of_the_history(server):
    invitation = server.address.replace("ws", "http", 1)
    result = subprocess.run([*BOT, invitation], capture_output=True, text=True, timeout=100)
    assert "The match is won" in result.stdout, result.stderr
    assert run("export").stdout == ""


@pytest.mark.parametrize(
    "rules",
    [
        {"game": "jass", "rules": "schieber", "options": {"target": 400}},
        {"game": "loveletter", "rules": "2019", "players": 5, "options": {"target": 2}},
    ],
    ids=lambda rules: rules["game"],
)
def test_two_client_processes_finish_a_match(server, rules):
    host = Client(server.address)
    invitation = f"{server.address}/{host.next('welcome')['table']}"
    host.send("configure", rules=rules)
    bots = [subprocess.Popen([*BOT, invitation], stdout=subprocess.PIPE) for _ in range(2)]
    host.next("seating", lambda news: [s["who"] for s in news["seats"]].count("person") == 3)
    host.send("start")
    host.send("leave")
    first, second = (bot.communicate(timeout=100)[0] for bot in bots)
    assert first == second
    assert b"won" in first


def test_the_lobby():
    with serving(Limits()) as address:
        host, guest, welcome = two_people(address, game="jass")
        assert guest.refusal("start") == "not_host"
        assert guest.refusal("sit", seat=0) == "not_now"
        guest.send("sit", seat=2)
        guest.next("seating", lambda news: news["you"] == 2)
        assert host.refusal("configure", rules={"level": "/etc/passwd.onnx"}) == "unreadable"
        assert host.refusal("configure", rules={"rules": "poker"}) == "setup"
        host.send("configure", rules={"game": "loveletter", "players": 2, "seed": 1})
        assert guest.next("seating", lambda news: len(news["seats"]) == 2)["you"] == 1
        assert Client(address, table=welcome["table"]).refusal() == "table_full"
        seats = set()
        for _ in range(30):
            host.send("draw")
            seats.add(guest.next("seating")["you"])
        assert seats == {0, 1}
        guest.send("say", phrase="luck")
        assert host.next("said")["phrase"] == "luck"
        assert guest.refusal("say", phrase="anything else") == "unreadable"


def test_names_are_plain_and_distinct():
    with serving(Limits()) as address:
        host = Client(address, name="\x1b[31m'); DROP\nTABLE tables; --")
        guest = Client(
            address, table=host.next("welcome")["table"], name="\x1b[31m'); DROP TABLE x"
        )
        names = [seat["name"] for seat in guest.next("seating")["seats"]]
        assert names[:2] == ["[31m'); DROP TAB", "[31m'); DROP T 2"]


def test_no_two_seats_look_the_same():
    with serving(Limits()) as address:
        host = Client(address, portrait=9)
        table = host.next("welcome")["table"]
        host.send("configure", rules={"game": "loveletter", "rules": "2019", "players": 6})
        host.next("seating", lambda news: len(news["seats"]) == 6)
        wishes = {"portrait": 9}, {"portrait": 1, "name": "Noemi"}, {"portrait": 10**30}, {}
        guests = [Client(address, table=table, **wish) for wish in wishes]
        for guest in guests:
            guest.next("welcome")
        full = lambda news: [seat["who"] for seat in news["seats"]].count("person") == 5
        *people, computer = host.next("seating", full)["seats"]
        faces = [seat["portrait"] for seat in people]
        assert (faces[0], computer["name"], computer["portrait"]) == (9, "Reto", 2)
        assert len(set(faces) & set(FOR_PEOPLE)) == 5


def test_wrong_moves_are_refused_with_their_reason():
    with serving(Limits()) as address:
        host, guest, _ = two_people(address, game="loveletter", players=2)
        host.send("start")
        steps = {client: client.next("step") for client in (host, guest)}
        waiting, mover = sorted(steps, key=lambda client: bool(steps[client]["legal"]))
        state, move = steps[mover]["state"], steps[mover]["legal"][0]
        assert waiting.refusal("move", state=state, move=move) == "not_your_turn"
        assert mover.refusal("move", state=state + 1, move=move) == "stale"
        assert mover.refusal("move", state=state, move="spy") == "illegal"
        mover.send("move", state=state, move=move)
        assert mover.next("accepted")["state"] == state
        assert mover.refusal("move", state=state, move=move) == "stale"


def test_a_computer_stands_in_until_the_player_returns():
    with serving(Limits(wait=0.3)) as address:
        host, guest, welcome = two_people(address, game="jass")
        host.send("start")
        guest.next("step")
        guest.socket.close()
        step = host.my_turn()
        # After a move as fourth to a trick, the next turn could be the host's again.
        while step["ply"] < 8 or step["view"]["played_count"] % 4 == 3:
            host.send("move", state=step["state"], move=step["legal"][0])
            step = host.my_turn()
        assert any(news["seats"][1]["who"] == "away" for news in host.seatings)
        back = Client(address, table=welcome["table"], token=welcome["token"])
        plies = [back.next("step")["ply"] for _ in range(step["ply"] + 1)]
        assert plies == list(range(step["ply"] + 1))
        host.send("move", state=step["state"], move=step["legal"][0])
        assert back.my_turn()["view"]["seat"] == 1


@pytest.mark.parametrize(
    ("version", "advice"), [(0, "Update it"), (m.VERSION + 1, "host must update")]
)
def test_a_version_mismatch_says_what_to_do(version, advice):
    with serving(Limits()) as address:
        assert advice in Client(address, version=version, name=["new"]).next("refused")["reason"]


def test_a_window_is_told_to_update_by_a_later_server(monkeypatch):
    assert m.VERSION > m.BOT_VERSION == 1
    hello = m.encode(m.Hello(m.VERSION))
    monkeypatch.setattr(m, "VERSION", m.VERSION + 1)
    with pytest.raises(m.RefusalError, match="Update it"):
        read_request(hello)


@pytest.mark.parametrize("hello", [{}, {"generation": 1}, {"seen": 0, "take_over": False}], ids=str)
def test_a_program_of_version_1_is_welcome_at_every_table(hello):
    with serving(Limits()) as address:
        host = Client(address)
        table = host.next("welcome")["table"]
        host.send("configure", rules={"game": "coiffeur"})
        host.next("seating", lambda news: news["rules"]["game"] == "coiffeur")
        assert Client(address, table=table, **hello).next("seating")["you"] == 1


def test_guessing_is_slowed_but_locks_nobody_out():
    with serving(Limits(wrong_guesses_a_minute=2)) as address:
        welcome = Client(address).next("welcome")
        table = welcome["table"]
        assert Client(address, table="AAAA").refusal() == "unknown_table"
        assert Client(address, table=table, token="guess").refusal() == "unknown_table"
        assert Client(address, table="AAAA").refusal() == "too_many_guesses"
        assert Client(address, table=table).next("welcome")["table"] == table
        assert Client(address, table=table, token=welcome["token"]).next("welcome") == welcome


def test_the_limits():
    limits = Limits(tables=2, connections=3, message_burst=5, messages_a_second=1, master_tables=1)
    with serving(limits) as address:
        first, second = clients = [Client(address), Client(address)]
        tables = [client.next("welcome")["table"] for client in clients]
        third = Client(address, table=tables[0])
        third.next("welcome")
        assert "connections" in Client(address).next("refused")["reason"]
        third.socket.send("x" * 5000)
        with pytest.raises(ConnectionClosed, match="too big"):
            third.next("said")
        until(lambda: "tables" in Client(address).next("refused")["reason"])
        first.send("configure", rules={"level": "master"})
        first.next("seating", lambda news: news["rules"]["level"] == "master")
        assert second.refusal("configure", rules={"level": "master"}) == "server_full"
        for _ in range(5):
            second.send("draw")
        assert second.refusal() == "too_fast"


def test_a_full_server_tells_even_a_slow_client_why():
    with serving(Limits(connections=0)) as address, connect(address, proxy=None) as slow:
        assert slow.ping().wait(PATIENCE)
        slow.send('{"type": "hello", "version": 1}')
        assert "server_full" in slow.recv(PATIENCE)


def test_a_silent_client_and_a_web_page_are_turned_away():
    with serving(Limits(request_timeout=0.1)) as address:
        with connect(address, proxy=None) as silent:
            assert "hello" in silent.recv(PATIENCE)
        with pytest.raises(InvalidStatus), connect(address, proxy=None, origin="http://localhost"):
            pass


def test_a_deserted_table_expires():
    with serving(Limits(idle_solo_table=0.2)) as address:
        host = Client(address)
        host.send("start")
        host.next("step")
        table_store = TableStore(default_path(0))
        ((code, _, _),) = table_store.load_tables()
        host.socket.close()
        until(lambda: not list(table_store.load_tables()))
        assert table_store.hands(code) == []


def test_tls(tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    issued, cert, key = authority.issue_cert("127.0.0.1"), tmp_path / "cert", tmp_path / "key"
    issued.cert_chain_pems[0].write_to_path(cert)
    issued.private_key_pem.write_to_path(key)
    assert run("serve", "--cert", cert).returncode == 2
    server = ServerProcess("--cert", cert, "--key", key)
    try:
        assert Client(server.address.replace("ws", "wss"), trusting).next("welcome")["token"]
    finally:
        server.kill()
