"""This module runs the server: the WebSocket protocol and the pages, on one port."""

import asyncio
import gc
import logging
import ssl
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.routing import Route, WebSocketRoute
from uvicorn.protocols.http.h11_impl import H11Protocol

from cardtable.engine.errors import SetupError
from cardtable.online.invitation import Invitation
from cardtable.online.limits import Limits
from cardtable.online.listening import advertised_host, listen, max_sockets
from cardtable.online.registry import RoomRegistry
from cardtable.online.sockets import ConnectionCounter, ProtocolEndpoint
from cardtable.online.table_store import TableStore, default_path
from cardtable.web import files
from cardtable.web.browser import Browser
from cardtable.web.error_page import handle_error
from cardtable.web.live import Live
from cardtable.web.middleware import SecurityMiddleware
from cardtable.web.site import Site

_PING_SECONDS = 10
_HEADER_BYTES = 16_384
_SWEEP_SECONDS = 0.25


class _HttpWithTimeout(H11Protocol):
    """Closes a connection that sends no whole request in time, as uvicorn would wait for ever."""

    request_timeout: ClassVar[float]

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.loop.call_later(self.request_timeout, self._close_if_silent, None)

    def shutdown(self) -> None:
        """Close at once, which ends a long poll that would otherwise be cancelled noisily."""
        self.transport.close()

    def _close_if_silent(self, before: object) -> None:
        if self.transport.is_closing() or self.transport.get_protocol() is not self:
            return
        if self.cycle is before and (self.cycle is None or self.cycle.response_complete):
            self.transport.close()
        else:
            self.loop.call_later(self.request_timeout, self._close_if_silent, self.cycle)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave Ctrl-C to the command. No orderly shutdown is needed, as every move is stored."""
        yield


def tls_context(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    """Return a server's TLS context, or None if neither file is given.

    Raises a SetupError if only one is given, or if they can't be loaded.
    """
    if cert is None and key is None:
        return None
    if cert is None or key is None:
        raise SetupError("TLS needs both --cert and --key")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        raise SetupError(f"{cert} and {key} are no PEM certificate and its key: {error}") from error
    return context


def _application(site: Site, public: Invitation | None) -> SecurityMiddleware:
    connections = ConnectionCounter(limits := site.registry.limits)
    live = Live(site, connections)
    sockets = [
        WebSocketRoute("/{code}/live", live.serve),
        WebSocketRoute("/{path:path}", ProtocolEndpoint(site.registry, connections).serve),
    ]
    app = Starlette(
        routes=[*sockets, *files.routes(), Route("/{code}/live", live.poll), *site.routes()],
        exception_handlers=dict.fromkeys((HTTPException, Exception), handle_error),
    )
    app.router.redirect_slashes = False

    def seat_of(connection: HTTPConnection, code: str) -> str | None:
        return site.sessions.active_key(Browser(connection), code)

    return SecurityMiddleware(GZipMiddleware(app, compresslevel=6), limits, public, seat_of)


async def run(
    host: str,
    port: int,
    limits: Limits,
    tls: ssl.SSLContext | None,
    listening: Callable[[int], object],
    public: Invitation | None = None,
    proxies: Sequence[str] = (),
) -> None:
    """Serve until cancelled. `listening` is called with the port, which the system picks for 0.

    `public` is the address for invitations, and `proxies` may say who their clients are.
    """
    # Its lines for every port scan and dropped handshake would drown the log.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
    # WebSockets leave a sixteenth of the connections free, for pages and for saying "full".
    limits = replace(limits, connections=min(limits.connections, max_sockets() * 15 // 16))
    registry = RoomRegistry(store := TableStore(default_path(port)), limits, str(public or ""))
    sockets = listen(host, port)
    port = sockets[0].getsockname()[1]
    address = lambda: public or Invitation(advertised_host(host), port, secure=bool(tls))
    site = Site(registry, address)
    config = uvicorn.Config(
        middleware := _application(site, public),
        http=type("Http", (_HttpWithTimeout,), {"request_timeout": limits.request_timeout}),
        ws="websockets-sansio",
        ws_max_size=limits.message_bytes,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        h11_max_incomplete_event_size=_HEADER_BYTES,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
    )
    config.load()
    config.ssl, server = tls, _Server(config)
    serving = asyncio.create_task(server.serve(sockets))
    playing = asyncio.create_task(registry.run())
    try:
        await asyncio.sleep(0)
        listening(port)
        # A full collection would otherwise go through every module, and hold up all tables.
        gc.freeze()
        while not (serving.done() or playing.done()):
            await asyncio.sleep(_SWEEP_SECONDS)
            site.sessions.sweep()
            site.analysis.sweep()
            middleware.sweep()
        await (playing if playing.done() else serving)
    finally:
        playing.cancel()
        registry.computers.close()
        site.sessions.close()
        site.analysis.tasks.close()
        server.should_exit = server.force_exit = True
        await asyncio.wait([serving])
        store.db.checkpoint()


def run_in_selector_loop(serving: Coroutine[Any, Any, None]) -> None:
    """Run the server's coroutine to its end, in the same kind of event loop on every system.

    The default loop on Windows closes the listening socket for good when a single client resets
    its connection while it is being accepted (https://github.com/python/cpython/issues/93821).
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving)
