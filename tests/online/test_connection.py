import threading

from websockets.sync.server import serve

from cardtable.online import messages as m
from cardtable.online.connection import ServerConnection
from cardtable.online.invitation import Invitation
from tests.processes import PATIENCE


def test_a_client_passes_over_what_only_a_newer_server_says():
    known = [m.Welcome("TABLE", "token", 30), m.Said(1, "hello")]

    def newer_server(socket):
        socket.recv()
        socket.send(m.encode(known[0]))
        socket.send('{"type": "weather"}')
        socket.send('{"type": "said", "seat": 1, "phrase": "cheers"}')
        socket.send('{"type": "said", "seat": 1, "phrase": "hello", "loudly": true}')
        socket.recv()

    with serve(newer_server, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        link = ServerConnection(Invitation(*server.socket.getsockname()), "Ada")
        try:
            assert [link.inbox.get(timeout=PATIENCE) for _ in known] == known
        finally:
            link.close()
