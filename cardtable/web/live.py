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
from cardtable.web.site import Site, address_of
from cardtable.web.visitor import Visitor
from cardtable.web.visits import Visit

_HEARTBEAT = 10
_REVIEW_POLL = 0.5
_TRY_AGAIN_LATER = 1013


class _Stage(NamedTuple):
    sitting: int
    hand: int
    at_result: bool
    on_turn: bool

    @classmethod
    def of(cls, visitor: Visitor) -> "_Stage":
        return cls(visitor.sitting, visitor.number, visitor.at_result, bool(visitor.view))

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
                room = self.site.hall.find(address, socket.path_params["code"])
                visit = self.site.visits.resume(Browser(socket), room, address)
            except CardtableError:
                visit = None
            await socket.send_text(await self._follow(socket, visit) if visit else "?")
            await socket.close()

    async def _follow(self, socket: WebSocket, visit: Visit) -> str:
        """Returns where the page is to go. Raises once it is closed."""
        visitor, changed = visit.visitor, asyncio.Event()
        closed = asyncio.create_task(socket.receive())
        closed.add_done_callback(lambda task: changed.set())
        visit.has_script = True
        visitor.watchers.add(changed)
        try:
            return await self._push(socket, visit, changed, closed)
        finally:
            closed.cancel()
            visitor.watchers.remove(changed)
            visit.last_seen = time.monotonic()

    async def _push(
        self, socket: WebSocket, visit: Visit, changed: asyncio.Event, closed: asyncio.Task[object]
    ) -> str:
        visitor, show = visit.visitor, socket.query_params.get("show")
        visit.flush()
        opened, drawn, sent, sent_at = _Stage.of(visitor), (-1, False), "", 0.0
        while not visitor.gone and not closed.done():
            if show and _Stage.of(visitor).calls_back(opened, show in LOOKING_BACK):
                return visit.room.code
            last = visitor.last if show == "review" or visitor.at_result else None
            reviewing = bool(last and last.decisions is None and not last.failed)
            if last and reviewing:
                self.site.reviewer.ask(last)
            page = sent
            if drawn != (drawn := (visitor.revision, reviewing)):
                page = self.site.page(socket, visit)
            if page != sent or time.monotonic() - sent_at >= _HEARTBEAT:
                text, sent, sent_at = page * (page != sent), page, time.monotonic()
                await socket.send_text(text)
            until = sent_at + _HEARTBEAT
            seconds = min(visitor.due or until, until) - time.monotonic()
            await self._wait(changed, min(seconds, _REVIEW_POLL) if reviewing else seconds)
            await self._take_turn(visit)
            visit.flush()
        return "./" if visitor.gone else "?"

    async def _take_turn(self, visit: Visit) -> None:
        """One page at a time, so that a tap is answered ahead of all the tables' beats."""
        if not visit.has_asked:
            async with self._line:
                await asyncio.sleep(0)
        visit.has_asked = False

    async def _wait(self, changed: asyncio.Event, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await changed.wait()
        changed.clear()
