import random
import shutil
import socket
import sqlite3
import sys
import time
from contextlib import closing
from functools import partial
from multiprocessing import Pipe

import pytest

from cardtable.online.table_store import TableStore, default_path
from tests.online.steady_client import play
from tests.online.wire import Client, until
from tests.processes import PATIENCE, started, started_command


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_no_acknowledged_move_is_lost_in_fifty_kills(server, store):
    host = Client(server.address)
    welcome = host.next("welcome")
    host.send("start")
    host.next("step")
    host.socket.close()
    invitation = f"{server.address}/{welcome['table']}"
    server.kill()
    (inbox, outbox), dice, acknowledged = Pipe(duplex=False), random.Random(1), []
    jobs = [
        partial(started_command, "serve", "--port", server.port, *server.options),
        partial(started, play, invitation, welcome["token"], outbox),
    ]

    def restarted(job):
        process = job()
        until(lambda: is_listening(server.port))  # a client that can't connect at first gives up
        return process

    running = [restarted(job) for job in jobs]
    try:
        for kill in range(50):
            assert inbox.poll(60), "no move was acknowledged"
            time.sleep(dice.uniform(0, 0.05))
            running[kill % 2].kill()
            running[kill % 2].join()
            while inbox.poll():
                acknowledged.append(inbox.recv())
            if kill < 49:
                running[kill % 2] = restarted(jobs[kill % 2])
    finally:
        for each in running:
            each.kill()
            each.join()

    hands = TableStore(default_path(server.port)).hands(welcome["table"], 1000)
    stored = {
        (hand.opening + ply, move) for hand in hands for ply, move in enumerate(hand.record.moves)
    }
    assert len(set(acknowledged)) == len(acknowledged) > 50
    assert set(acknowledged) <= stored
    history = list(store.records())
    assert len(history) >= len(hands) - 2
    assert history == [hand.record.to_json() for hand in hands[: len(history)]]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_a_stopped_servers_file_alone_has_its_tables(server, tmp_path):
    code = Client(server.address).next("welcome")["table"]
    server.process.terminate()
    server.process.join(PATIENCE)
    assert server.process.exitcode == 0
    copy = shutil.copy(default_path(server.port), tmp_path / "copy.sqlite3")
    with closing(sqlite3.connect(copy)) as db:
        assert code in "".join(db.iterdump())
