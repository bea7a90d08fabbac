"""An open page's socket. It gets the whole page at every change, and sends nothing.

A message that starts with "<" is the page, an empty one says that the server is there, and any
other is an address to go to.
"""

import asyncio
import time
from contextlib import suppress

from starlette.websockets import WebSocket

from cardtable.engine.errors import CardtableError
from cardtable.online.sockets import CLOSED, Connections
from cardtable.web.browser import Browser
from cardtable.web.pages import LOOKING_BACK
from cardtable.web.site import Site, address_of
from cardtable.web.visits import Visit

_HEARTBEAT = 10
_REVIEW_POLL = 0.5
_TRY_AGAIN_LATER = 1013


class Live:
    """Only the latest page is ever sent, so a slow phone has nothing piling up."""

    def __init__(self, site: Site, connections: Connections) -> None:
        self.site, self.connections = site, connections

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
        visitor, show, sent, sent_at = visit.visitor, socket.query_params.get("show"), "", 0.0
        visit.catch_up()
        reading = visitor.sitting, visitor.number, visitor.at_result, bool(visitor.view)
        while not visitor.gone and not closed.done():
            now = visitor.sitting, visitor.number, visitor.at_result, bool(visitor.view)
            in_lobby = show and reading[1] == 0 and now[1]
            if in_lobby or (
                show in LOOKING_BACK and (now[:3] != reading[:3] or now[3] > reading[3])
            ):
                return visit.room.code
            if (page := self.site.page(socket, visit)) != sent:
                await socket.send_text(sent := page)
                sent_at = time.monotonic()
            elif time.monotonic() - sent_at >= _HEARTBEAT:
                await socket.send_text("")
                sent_at = time.monotonic()
            await self._wait(visit, changed, sent_at + _HEARTBEAT, show == "review")
            visit.catch_up()
        return "./" if visitor.gone else "?"

    async def _wait(self, visit: Visit, changed: asyncio.Event, until: float, review: bool) -> None:
        visitor = visit.visitor
        seconds = min(visitor.due or until, until) - time.monotonic()
        last = visitor.last if review or visitor.at_result else None
        if last and last.decisions is None and not last.failed:
            seconds = min(seconds, _REVIEW_POLL)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await changed.wait()
        changed.clear()
