import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from cardtable.online.table_store import TableStore, default_path
from tests.online.wire import Client


def test_no_acknowledged_move_is_lost_in_fifty_kills(server, store):
    host = Client(server.address)
    welcome = host.next("welcome")
    host.send("start")
    host.next("step")
    host.socket.close()
    invitation = f"{server.address}/{welcome['table']}"
    command = [sys.executable, "-m", "tests.online.steady_client", invitation, welcome["token"]]
    dice, acknowledged, client = random.Random(1), [], None
    for kill in range(50):
        client = client or subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        acknowledged.append(client.stdout.readline())
        time.sleep(dice.uniform(0, 0.05))
        if kill % 2:
            client.kill()
            acknowledged += client.stdout.readlines()
            client.communicate()
            client = None
        else:
            server.kill()
            server.start()

    hands = TableStore(default_path(server.port)).hands(welcome["table"], 1000)
    stored = {
        f"{hand.opening + ply} {move}\n"
        for hand in hands
        for ply, move in enumerate(hand.record.moves)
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
    assert server.process.wait(20) == 0
    copy = shutil.copy(default_path(server.port), tmp_path / "copy.sqlite3")
    with closing(sqlite3.connect(copy)) as db:
        assert code in "".join(db.iterdump())
