"""The protocol's sockets: reading requests within the limits, and sending news."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardtable.language import N_
from cardtable.online import messages as m
from cardtable.online.hall import Hall
from cardtable.online.limits import Allowance, Limits, is_loopback
from cardtable.online.messages import RefusalError
from cardtable.online.room import Room

_SECONDS_WHEN_FULL = 2
CLOSED = WebSocketDisconnect, RuntimeError, OSError
"""What Starlette and uvicorn raise for a socket that has gone."""


class _Versioned(msgspec.Struct):
    version: int = m.VERSION


def _check_version(version: int) -> None:
    if version > m.VERSION:
        reason = N_("The server’s cardtable is older than yours. Its host must update it.")
        raise RefusalError("version", reason)
    if version not in (m.VERSION, m.BOT_VERSION):
        reason = N_("Your cardtable is older than the server’s. Update it to join.")
        raise RefusalError("version", reason)


def read_request(data: str | bytes) -> m.Request:
    """Decode a client's message, or raise a RefusalError."""
    try:
        # The version comes first, since another version's other fields may not decode.
        _check_version(msgspec.json.decode(data, type=_Versioned).version)
        request: m.Request = msgspec.json.decode(data, type=m.Request)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusalError("unreadable", f"That is no message of this protocol: {error}") from None
    return request


async def receive(socket: WebSocket) -> str | bytes:
    """The next message, as text or not. Raises once the socket is closed."""
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = event.get("text") or event.get("bytes") or ""
    return data


class Connections:
    """Counts the sockets of windows and pages together."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._open: Counter[str] = Counter()

    @contextmanager
    def holding(self, address: str) -> Iterator[bool]:
        """Yields whether there is room for this one."""
        self._open[address] += 1
        crowded = self._open[address] > self.limits.connections_an_address
        try:
            yield self._open.total() <= self.limits.connections and (
                not crowded or is_loopback(address)
            )
        finally:
            self._open -= Counter([address])


class _Guest:
    reads_known = True

    def __init__(self, socket: WebSocket, limits: Limits) -> None:
        self.socket, self.limits = socket, limits
        self.dismissed = asyncio.Event()
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, message: m.News) -> None:
        if self._unsent.qsize() >= self.limits.unsent_messages:
            self.dismiss(None)
        elif not self.dismissed.is_set():
            self._unsent.put_nowait(m.write(message))

    def refuse(self, refusal: RefusalError) -> None:
        self.send(m.Refused(refusal.fault, str(refusal)))

    def dismiss(self, refusal: RefusalError | None) -> None:
        if refusal:
            self.refuse(refusal)
        if not self.dismissed.is_set():
            self.dismissed.set()
            self._unsent.put_nowait(None)

    async def write(self) -> None:
        with suppress(*CLOSED):
            while (text := await self._unsent.get()) is not None:
                await self.socket.send_text(text)
            await self.socket.close()


class Protocol:
    """Stands between the sockets and the hall, and holds each connection to the limits."""

    def __init__(self, hall: Hall, connections: Connections) -> None:
        self.hall, self.limits, self.connections = hall, hall.limits, connections

    async def attend(self, socket: WebSocket) -> None:
        """Serves one connection from its hello to its end."""
        if "origin" in socket.headers:  # no web page may speak it through a guest's browser
            await socket.close()
            return
        await socket.accept()
        guest, address = _Guest(socket, self.limits), socket.client.host if socket.client else ""
        with self.connections.holding(address) as welcome:
            writer = asyncio.create_task(guest.write())
            reader = asyncio.create_task(self._converse(guest, address, welcome))
            try:
                await guest.dismissed.wait()
            finally:
                reader.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(writer, self.limits.seconds_for_hello)

    async def _converse(self, guest: _Guest, address: str, welcome: bool) -> None:
        try:
            room, key = await self._greet(guest, address, welcome)
            try:
                await self._listen(guest, room, key)
            finally:
                room.part(key, guest)
        except RefusalError as refusal:
            guest.refuse(refusal)
        except WebSocketDisconnect:
            pass
        finally:
            guest.dismiss(None)

    async def _greet(self, guest: _Guest, address: str, welcome: bool) -> tuple[Room, str]:
        # Even a full server hears the hello out: a client whose send fails never reads the reason.
        patience, first = self.limits.seconds_for_hello if welcome else _SECONDS_WHEN_FULL, None
        with suppress(TimeoutError):
            first = await asyncio.wait_for(receive(guest.socket), patience)
        if not welcome:
            raise RefusalError("server_full", N_("This server takes no more connections just now."))
        hello = None if first is None else read_request(first)
        if not isinstance(hello, m.Hello):
            raise RefusalError("unreadable", "A connection must begin with a hello.")
        return self.hall.seat(guest, address, hello)

    async def _listen(self, guest: _Guest, room: Room, key: str) -> None:
        allowance = Allowance(self.limits.message_burst, 1 / self.limits.messages_a_second)
        while True:
            data = await receive(guest.socket)
            if guest.dismissed.is_set():
                return
            if not allowance.spend():
                raise RefusalError("too_fast", "Too many messages. Connect again, and send fewer.")
            try:
                self.hall.handle(room, key, read_request(data))
            except RefusalError as refusal:
                guest.refuse(refusal)
            # Messages that are already here would otherwise be read without a break.
            await asyncio.sleep(0)
