"""This module sends an open page its HTML anew at every change, by WebSocket or by long polling.

Both ways carry the same messages, and the page sends nothing through them. A message that starts
with "<" is the page's HTML, an empty one is a heartbeat, and any other is an address to go to.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.websockets import WebSocket

from cardtable.engine.errors import CardtableError
from cardtable.online.sockets import CLOSED, ConnectionCounter, address_of
from cardtable.web.browser import Browser
from cardtable.web.pages import LOOKING_BACK
from cardtable.web.session import BrowserSession
from cardtable.web.site import Site

_HEARTBEAT = 10
_REVIEW_POLL = 0.5
_TRY_AGAIN_LATER = 1013
_RELOAD = "?"


class _Stage(NamedTuple):
    """Says how far play has come at a session's table, to tell when a side page should end."""

    epoch: int
    hand: int
    at_result: bool
    on_turn: bool
    match: int

    @classmethod
    def of(cls, session: BrowserSession) -> "_Stage":
        table, shown = session.table, session.presenter
        at_result, on_turn = bool(shown.result), bool(shown.turn)
        return cls(table.epoch, shown.number, at_result, on_turn, table.match_number)

    def ends_page(self, opened: "_Stage", looking_back: bool) -> bool:
        """Return whether a side page that was `opened` at that stage gives way to the table.

        Any page does when a match begins. One that is `looking_back` at a past hand does whenever
        play goes on. None does in the lobby.
        """
        goes_on = self[:3] != opened[:3] or self.on_turn > opened.on_turn
        return bool(self.match) and (self.match != opened.match or (looking_back and goes_on))


class _Cursor(msgspec.Struct, array_like=True):
    """Says what a page has been sent. A polling page is given it, and sends it back."""

    opened: _Stage
    revision: int = -1
    reviewing: bool = False


class _Feed:
    """Makes one open page's messages. Only the latest counts, so none pile up for a slow phone."""

    def __init__(
        self,
        session: BrowserSession,
        show: str | None,
        render: Callable[[], str],
        lock: asyncio.Lock,
    ) -> None:
        """`show` names the side page that is open, and all feeds queue for the `lock` to render."""
        self.session, self.show, self._render, self._lock = session, show, render, lock
        self.cursor = _Cursor(_Stage.of(session))
        self.changed = asyncio.Event()
        self._sent = ""

    async def next_message(self, closed: asyncio.Future[object]) -> str:
        """Wait until there is something to say, or the connection is `closed`."""
        session, until = self.session, time.monotonic() + _HEARTBEAT
        while not session.gone and not closed.done():
            stage, looking_back = _Stage.of(session), self.show in LOOKING_BACK
            if self.show and stage.ends_page(self.cursor.opened, looking_back):
                return session.code
            if page := self._new_page():
                return page
            if (now := time.monotonic()) >= until:
                return ""
            seconds = min(session.due or until, until) - now
            await self._wait(min(seconds, _REVIEW_POLL) if self.cursor.reviewing else seconds)
            await self._wait_to_render()
            session.flush()
        return "./" if session.gone else _RELOAD

    def _new_page(self) -> str:
        """Return the page if it differs from the last one, and otherwise an empty text."""
        session, cursor = self.session, self.cursor
        wants_review = self.show == "review" or bool(session.presenter.result)
        reviewing = wants_review and session.await_review()
        reviewing = session.await_answer() if self.show == "why" else reviewing
        if (cursor.revision, cursor.reviewing) == (session.revision, reviewing):
            return ""
        cursor.revision, cursor.reviewing = session.revision, reviewing
        before, self._sent = self._sent, self._render()
        return "" if self._sent == before else self._sent

    async def _wait_to_render(self) -> None:
        """Queue behind the other pages, unless this one answers a tap and so goes first."""
        if not self.session.has_asked:
            async with self._lock:
                await asyncio.sleep(0)
        self.session.has_asked = False

    async def _wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.changed.wait()
        self.changed.clear()


class Live:
    """Has the two endpoints from which an open page gets its messages."""

    def __init__(self, site: Site, connections: ConnectionCounter) -> None:
        self.site, self.connections = site, connections
        self._render_lock = asyncio.Lock()

    async def serve(self, socket: WebSocket) -> None:
        """Serve one page's socket for as long as it is open."""
        with self.connections.count(address_of(socket)) as within_limits, suppress(*CLOSED):
            await socket.accept()
            if not within_limits:
                await socket.close(_TRY_AGAIN_LATER)
                return
            message = _RELOAD
            if session := self._session(socket):
                with self._watch(socket, session, socket.receive()) as (feed, closed):
                    while (message := await feed.next_message(closed))[:1] in ("", "<"):
                        await socket.send_text(message)
            await socket.send_text(message)
            await socket.close()

    async def poll(self, request: Request) -> Response:
        """Answer with the next message after the request's `x-cursor`, and with a new cursor."""
        await request.body()  # after this, the only event left is that the client has gone
        with self.connections.count(address_of(request)) as within_limits:
            if not within_limits:
                raise HTTPException(503)
            if not (session := self._session(request)):
                return PlainTextResponse(_RELOAD)
            with self._watch(request, session, request.receive()) as (feed, closed):
                with suppress(msgspec.DecodeError):
                    sent = request.headers.get("x-cursor", "")
                    feed.cursor = msgspec.json.decode(sent, type=_Cursor)
                message = await feed.next_message(closed)
        # A session that has begun anew counts its revisions anew, and could match an old cursor.
        cursor = feed.cursor if message else _Cursor(feed.cursor.opened)
        return PlainTextResponse(
            message, headers={"x-cursor": msgspec.json.encode(cursor).decode()}
        )

    def _session(self, connection: HTTPConnection) -> BrowserSession | None:
        address = address_of(connection)
        try:
            room = self.site.registry.find(address, connection.path_params["code"])
            return self.site.sessions.resume(Browser(connection), room, address)
        except CardtableError:
            return None

    @contextmanager
    def _watch(
        self, connection: HTTPConnection, session: BrowserSession, closing: Awaitable[object]
    ) -> Iterator[tuple[_Feed, asyncio.Future[object]]]:
        """Count the page as open in this block. Yield its feed, and the future of its `closing`."""
        session.has_script = True
        session.flush()
        show = connection.query_params.get("show")
        feed = _Feed(session, show, lambda: self.site.page(connection, session), self._render_lock)
        closed = asyncio.ensure_future(closing)
        closed.add_done_callback(lambda future: feed.changed.set())
        session.watchers.add(feed.changed.set)
        try:
            yield feed, closed
        finally:
            closed.cancel()
            session.watchers.remove(feed.changed.set)
            session.last_seen = time.monotonic()
