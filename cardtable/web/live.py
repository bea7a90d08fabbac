"""An open page's socket. It gets the whole page at every change, and sends nothing.

A message that starts with "<" is the page, an empty one says that the server is there, and any
other is an address to go to.
"""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from starlette.websockets import WebSocket

from cardtable.engine.errors import CardtableError
from cardtable.online.sockets import CLOSED, Connections
from cardtable.web.browser import Browser
from cardtable.web.pages import LOOKING_BACK
from cardtable.web.session import BrowserSession
from cardtable.web.site import Site, address_of

_HEARTBEAT = 10
_REVIEW_POLL = 0.5
_TRY_AGAIN_LATER = 1013


class _Stage(NamedTuple):
    epoch: int
    hand: int
    at_result: bool
    on_turn: bool

    @classmethod
    def of(cls, session: BrowserSession) -> "_Stage":
        shown = session.presenter
        return cls(session.table.epoch, shown.number, bool(shown.result), bool(shown.turn))

    def calls_back(self, opened: "_Stage", looking_back: bool) -> bool:
        """Any page gives way when a match begins, and a past hand whenever play goes on."""
        begun = self.hand > 0 == opened.hand
        return begun or (looking_back and (self[:3] != opened[:3] or self.on_turn > opened.on_turn))


class Live:
    """Only the latest page is ever sent, so a slow phone has nothing piling up."""

    def __init__(self, site: Site, connections: Connections) -> None:
        self.site, self.connections = site, connections
        self._line = asyncio.Lock()

    async def attend(self, socket: WebSocket) -> None:
        """Serves one page for as long as it is open."""
        address = address_of(socket)
        with self.connections.holding(address) as welcome, suppress(*CLOSED):
            await socket.accept()
            if not welcome:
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
        show = socket.query_params.get("show")
        session.flush()
        opened, drawn, sent, sent_at = _Stage.of(session), (-1, False), "", 0.0
        while not session.gone and not closed.done():
            if show and _Stage.of(session).calls_back(opened, show in LOOKING_BACK):
                return session.code
            wants_review = show == "review" or bool(session.presenter.result)
            page, reviewing = sent, wants_review and session.await_review()
            if drawn != (drawn := (session.revision, reviewing)):
                page = self.site.page(socket, session)
            if page != sent or time.monotonic() - sent_at >= _HEARTBEAT:
                text, sent, sent_at = page * (page != sent), page, time.monotonic()
                await socket.send_text(text)
            until = sent_at + _HEARTBEAT
            seconds = min(session.due or until, until) - time.monotonic()
            await self._wait(changed, min(seconds, _REVIEW_POLL) if reviewing else seconds)
            await self._take_turn(session)
            session.flush()
        return "./" if session.gone else "?"

    async def _take_turn(self, session: BrowserSession) -> None:
        """One page at a time, so that a tap is answered ahead of all the tables' beats."""
        if not session.has_asked:
            async with self._line:
                await asyncio.sleep(0)
        session.has_asked = False

    async def _wait(self, changed: asyncio.Event, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await changed.wait()
        changed.clear()
