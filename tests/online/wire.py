"""Servers and clients on loopback."""

import json
import socket
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.sync.client import connect

from tests.processes import PATIENCE, started_command


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class ServerProcess:
    def __init__(self, *options):
        self.port, self.options = free_port(), options
        self.address = f"ws://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        """Start the server, and keep the first lines that it prints in `greeting`."""
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            (out := Path(folder, "out")).touch()
            self.process = started_command("serve", "--port", self.port, *self.options, stdout=out)
            until(lambda: out.read_bytes().count(b"\n") > 1 or not self.process.is_alive())
            self.greeting = out.read_text(errors="replace").splitlines()
        assert "Listening" in self.greeting[0]

    def kill(self):
        self.process.kill()
        self.process.join()


@contextmanager
def serving(limits, host="127.0.0.1", **more):
    """A server in this process, for limits that the command doesn't set."""
    import asyncio

    from cardtable.web import server

    ports, stop = [], threading.Event()

    async def main():
        task = asyncio.create_task(server.run(host, 0, limits, None, ports.append, **more))
        await asyncio.to_thread(stop.wait)
        task.cancel()
        await asyncio.wait([task])

    thread = threading.Thread(target=asyncio.run, args=(main(),))
    thread.start()
    try:
        until(lambda: ports)
        yield f"ws://127.0.0.1:{ports[0]}"
    finally:
        stop.set()
        thread.join()


def until(condition, pause=0.005):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return result


class Client:
    def __init__(self, address, ssl=None, headers=None, **hello):
        options = {"ssl": ssl, "additional_headers": headers, "max_queue": None}
        self.socket = connect(address, proxy=None, **options).__enter__()
        self.seatings, self.step = [], None
        self.send("hello", **{"version": 1, "name": "Ada"} | hello)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def next(self, kind, test=lambda news: True):
        while True:
            news = json.loads(self.socket.recv(PATIENCE))
            if news["type"] == "seating":
                self.seatings.append(news)
            if news["type"] == "step":
                self.step = news
            if news["type"] == kind and test(news):
                return news
            assert news["type"] != "refused", news

    def my_turn(self):
        return self.next("step", lambda step: step["legal"])

    def play_hand(self):
        """Play on from the latest step, and return the last."""
        while not self.step["record"]:
            if self.step["legal"]:
                self.send("move", state=self.step["state"], move=self.step["legal"][0])
            self.next("step")
        return self.step

    def refusal(self, kind=None, **fields):
        if kind:
            self.send(kind, **fields)
        return self.next("refused")["fault"]


def two_people(address, **rules):
    """Returns the host, the guest and the guest's welcome."""
    host = Client(address)
    guest = Client(address, table=host.next("welcome")["table"], name="Bo")
    welcome = guest.next("welcome")
    host.send("configure", rules=rules)
    return host, guest, welcome
