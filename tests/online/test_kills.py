import random
import subprocess
import sys
import time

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
