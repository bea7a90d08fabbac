"""This module serves an open page's WebSocket, which gets the whole page anew at every change.

The page sends nothing here. A message that starts with "<" is the page's HTML, an empty one is a
heartbeat, and any other is an address to go to.
"""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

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
        play goes on.
        """
        begun = self.match not in (0, opened.match)
        return begun or (looking_back and (self[:3] != opened[:3] or self.on_turn > opened.on_turn))


class Live:
    """Pushes pages to browsers. Only the latest is sent, so nothing piles up for a slow phone."""

    def __init__(self, site: Site, connections: ConnectionCounter) -> None:
        self.site, self.connections = site, connections
        self._render_lock = asyncio.Lock()

    async def serve(self, socket: WebSocket) -> None:
        """Serve one page's socket for as long as it is open."""
        address = address_of(socket)
        with self.connections.count(address) as within_limits, suppress(*CLOSED):
            await socket.accept()
            if not within_limits:
                await socket.close(_TRY_AGAIN_LATER)
                return
            try:
                room = self.site.registry.find(address, socket.path_params["code"])
                session = self.site.sessions.resume(Browser(socket), room, address)
            except CardtableError:
                session = None
            await socket.send_text(await self._follow(socket, session) if session else "?")
            await socket.close()

    async def _follow(self, socket: WebSocket, session: BrowserSession) -> str:
        """Return the address that the page is to go to. Raises once the socket is closed."""
        changed, closed = asyncio.Event(), asyncio.create_task(socket.receive())
        closed.add_done_callback(lambda task: changed.set())
        session.has_script = True
        session.watchers.add(changed.set)
        try:
            return await self._push(socket, session, changed, closed)
        finally:
            closed.cancel()
            session.watchers.remove(changed.set)
            session.last_seen = time.monotonic()

    async def _push(
        self,
        socket: WebSocket,
        session: BrowserSession,
        changed: asyncio.Event,
        closed: asyncio.Task[object],
    ) -> str:
        """Send the page whenever it changes, and in the end return the address to go to."""
        show = socket.query_params.get("show")
        session.flush()
        opened, drawn, sent, sent_at = _Stage.of(session), (-1, False), "", 0.0
        while not session.gone and not closed.done():
            if show and _Stage.of(session).ends_page(opened, show in LOOKING_BACK):
                return session.code
            wants_review = show == "review" or bool(session.presenter.result)
            page, reviewing = sent, wants_review and session.await_review()
            reviewing = session.await_answer() if show == "why" else reviewing
            if drawn != (session.revision, reviewing):
                drawn = session.revision, reviewing
                page = self.site.page(socket, session)
            if page != sent or time.monotonic() - sent_at >= _HEARTBEAT:
                text = "" if page == sent else page
                sent, sent_at = page, time.monotonic()
                await socket.send_text(text)
            until = sent_at + _HEARTBEAT
            seconds = min(session.due or until, until) - time.monotonic()
            await self._wait(changed, min(seconds, _REVIEW_POLL) if reviewing else seconds)
            await self._wait_to_render(session)
            session.flush()
        return "./" if session.gone else "?"

    async def _wait_to_render(self, session: BrowserSession) -> None:
        """Queue behind the other pages, unless this one answers a tap and so goes first."""
        if not session.has_asked:
            async with self._render_lock:
                await asyncio.sleep(0)
        session.has_asked = False

    async def _wait(self, changed: asyncio.Event, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await changed.wait()
        changed.clear()
