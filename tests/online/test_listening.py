"""The server's sockets: the addresses that it listens on, and how many connections it takes."""

import asyncio
import selectors
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from select import select
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import trustme

from cardtable.engine.errors import CardtableError
from cardtable.online import listening
from cardtable.online.limits import Limits
from cardtable.web import server
from tests.online.wire import Client, free_port, serving, until
from tests.support import COMMAND

BOTH = ["127.0.0.1", "::1"]


@pytest.fixture
def wildcards_on_loopback(monkeypatch):
    """Binds each wildcard address to its family's loopback, so that no test opens a port."""
    create, loopback = socket.create_server, {"0.0.0.0": "127.0.0.1", "::": "::1"}
    try:
        create(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")

    def create_server(address, **options):
        return create((loopback[address[0]], address[1]), **options)

    monkeypatch.setattr(socket, "create_server", create_server)


@pytest.mark.parametrize(
    ("host", "reached"),
    [("::", BOTH), ("::0", BOTH), ("0:0:0:0:0:0:0:0", BOTH), ("", BOTH), ("0.0.0.0", BOTH[:1])],
)
def test_a_wildcard_host_is_reached_at_the_address_that_it_advertises(
    wildcards_on_loopback, monkeypatch, host, reached
):
    monkeypatch.setattr(listening, "local_address", lambda: "127.0.0.1")
    assert listening.advertised_host(host) == "127.0.0.1"
    with serving(Limits(), host=host) as address:
        for each in reached:
            at = f"[{each}]" if ":" in each else each
            assert Client(f"ws://{at}:{urlsplit(address).port}").next("welcome")


@pytest.mark.parametrize("host", ["::1", "127.0.0.1", "localhost"])
def test_any_other_host_is_advertised_as_it_is(host):
    assert listening.advertised_host(host) == host


def test_a_host_that_is_no_name_gets_a_clear_error():
    with pytest.raises(CardtableError, match="can't listen on"):
        listening.listen("a..b", 0)


def silent_connections(stack, port, count):
    return [
        stack.enter_context(socket.create_connection(("127.0.0.1", port), 20)) for _ in range(count)
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no ulimit")
@pytest.mark.parametrize("tls", [False, True])
def test_connections_beyond_the_limit_on_files_are_closed_quietly(tmp_path, tls):
    port, pem = free_port(), tmp_path / "pem"
    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    command = ["sh", "-c", 'ulimit -n 96 && exec "$@"', "sh", *COMMAND, "serve", f"--port={port}"]
    command += [f"--cert={pem}", f"--key={pem}"] * tls
    with ExitStack() as stack, (tmp_path / "log").open("w") as log:
        process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log))
        stack.callback(process.kill)
        assert b"Listening" in process.stdout.readline()
        last = silent_connections(stack, port, 110)[-1]
        last.settimeout(5)
        assert last.recv(1) == b""
    assert (tmp_path / "log").read_text() == ""


def test_on_windows_the_server_stays_within_what_select_can_watch(monkeypatch):
    monkeypatch.setattr(listening, "sys", SimpleNamespace(platform="win32"))
    assert listening.max_sockets() == 448
    monkeypatch.setattr(listening, "_SELECT_LIMIT", 64 + 16)

    def is_welcomed():
        with suppress(Exception):
            return Client(address).next("welcome")

    with serving(Limits()) as address:
        with ExitStack() as stack:
            players = [Client(address) for _ in range(15)]
            for each in players:
                stack.callback(each.socket.close)
                each.next("welcome")
            assert Client(address).refusal() == "server_full"
            # One of the two is too many, and must be closed before silence alone would close it.
            closed, _, _ = select(silent_connections(stack, urlsplit(address).port, 2), [], [], 5)
            assert [each.recv(1) for each in closed] in ([b""], [b"", b""])
            players[0].send("say", phrase="hello")
            assert players[0].next("said")
        until(is_welcomed)


def test_the_server_runs_in_a_selector_loop_whatever_the_systems_default(monkeypatch):
    class Loop(asyncio.SelectorEventLoop):
        def __init__(self):
            super().__init__(selectors.SelectSelector())

    async def current_loop():
        loops.append(asyncio.get_running_loop())

    loops = []
    monkeypatch.setattr(asyncio, "SelectorEventLoop", Loop)
    server.run_in_selector_loop(current_loop())
    assert [type(each) for each in loops] == [Loop]
