"""This module has the command `cardtable bot`, which serves one of our players over HTTP.

It speaks the protocol of jass-kit, a Python library for bots, whose tournaments post a seat's
observation as JSON and expect a trump or a card in reply.
"""

from contextlib import suppress
from typing import Annotated

import msgspec
import typer

from cardtable.cli.arguments import Seed
from cardtable.cli.output import complain
from cardtable.engine.errors import BotError, CardtableError, RecordError
from cardtable.games import kit_protocol, make_player
from cardtable.players.base import Player, decide
from cardtable.players.roster import DEFAULT_LEVEL

_PATH, _MOST_BYTES, _TIMEOUT_SECONDS = "/cardtable", 100_000, 10


def reply(player: Player, route: str, body: bytes, seed: int | None) -> tuple[int, object]:
    """Return the HTTP status and the JSON value that answer a POST to this route."""
    if route == "game_info":  # It reports each finished hand there, which we don't need.
        return 200, ""
    # Each route asks for one key in the answer: "trump" or "card".
    if not (keys := [key for key, routes in kit_protocol.ROUTES.items() if route in routes]):
        return 404, {"error": f"there is no such route; the bot is at {_PATH}"}
    try:
        view = kit_protocol.view_of(msgspec.json.decode(body))
        answer = kit_protocol.answer(decide(player, view, seed))
    except (msgspec.DecodeError, RecursionError, RecordError) as error:
        return 400, {"error": str(error)}
    except BotError as error:
        complain(str(error))
        return 500, {"error": str(error)}
    return (200, answer) if keys[0] in answer else (400, {"error": f"no {keys[0]} is due"})


def bot(
    player: Annotated[
        str, typer.Option(help="A level such as hard, an .onnx file or a bot.")
    ] = DEFAULT_LEVEL,
    host: Annotated[str, typer.Option(help="0.0.0.0 accepts other machines.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8888,
    seed: Seed = None,
) -> None:
    """Play in jass-kit's tournaments, as the bot at /cardtable."""
    import threading
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    chosen, one_at_a_time = make_player(player, kit_protocol.GAME), threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        timeout = _TIMEOUT_SECONDS

        def send_json(self, status: int, content: object) -> None:
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(body := msgspec.json.encode(content))))
            self.end_headers()
            self.wfile.write(body)

        def do_GET(self) -> None:
            self.send_json(200 if self.path.rstrip("/") == _PATH else 404, f"The bot is at {_PATH}")

        def do_POST(self) -> None:
            length = self.headers.get("content-length", "")
            if not length.isdecimal() or int(length) > _MOST_BYTES:
                self.send_json(413, {"error": f"send a length of at most {_MOST_BYTES} bytes"})
                return
            route, body = self.path.removeprefix(_PATH).strip("/"), self.rfile.read(int(length))
            with one_at_a_time:
                answer = reply(chosen, route if self.path.startswith(_PATH) else "", body, seed)
            self.send_json(*answer)

        def log_message(self, *arguments: object) -> None:
            """Log nothing, as an arena makes thousands of requests."""

    try:
        server = ThreadingHTTPServer((host, port), Handler)
    except OSError as error:
        raise CardtableError(f"can't listen on {host} port {port}: {error.strerror}") from error
    print(f"Listening on http://{host}:{server.server_port}{_PATH}", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
