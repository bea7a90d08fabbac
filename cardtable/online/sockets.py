"""This module serves the protocol's WebSockets: it reads requests and sends the tables' news."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardtable.language import N_
from cardtable.online import messages as m
from cardtable.online.limits import Limits, TokenBucket, is_loopback
from cardtable.online.messages import RefusalError, TechnicalRefusalError
from cardtable.online.registry import RoomRegistry
from cardtable.online.room import Room

_SECONDS_WHEN_FULL = 2
CLOSED = WebSocketDisconnect, RuntimeError, OSError
"""Starlette and uvicorn raise one of these for a socket that has closed."""


class _Versioned(msgspec.Struct):
    version: int = m.VERSION


def _check_version(version: int) -> None:
    if version > m.VERSION:
        reason = N_("The server’s cardtable is older than yours. Its host must update it.")
        raise RefusalError("version", reason)
    if version not in (m.VERSION, m.BOT_VERSION):
        reason = N_("Your cardtable is older than the server’s. Update it to join.")
        raise RefusalError("version", reason)


def read_request(data: str | bytes) -> m.ClientMessage:
    """Decode a client's message, or raise a RefusalError."""
    try:
        # The version comes first, since another version's other fields may not decode.
        _check_version(msgspec.json.decode(data, type=_Versioned).version)
        request: m.ClientMessage = msgspec.json.decode(data, type=m.ClientMessage)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        reason = f"That is no message of this protocol: {error}"
        raise TechnicalRefusalError("unreadable", reason) from None
    return request


def address_of(connection: HTTPConnection) -> str:
    """Return the client's IP address. Behind a trusted proxy, that is the one that it names."""
    return connection.client.host if connection.client else ""


async def receive(socket: WebSocket) -> str | bytes:
    """Return the next message, as text or bytes. Raise WebSocketDisconnect once it has closed."""
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = event.get("text") or event.get("bytes") or ""
    return data


class ConnectionCounter:
    """Counts the open WebSockets of windows and pages together, in all and by address."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._open: Counter[str] = Counter()

    @contextmanager
    def count(self, address: str) -> Iterator[bool]:
        """Count a connection while the block runs, and yield whether it is within the limits."""
        self._open[address] += 1
        crowded = self._open[address] > self.limits.connections_an_address
        full = self._open.total() > self.limits.connections
        try:
            yield not full and (not crowded or is_loopback(address))
        finally:
            self._open -= Counter([address])


class _Connection:
    """One client's WebSocket, with the queue of the messages that it has yet to be sent."""

    wants_plain_view = True

    def __init__(self, socket: WebSocket, limits: Limits) -> None:
        self.socket, self.limits = socket, limits
        self.closed = asyncio.Event()
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, message: m.ServerMessage) -> None:
        if self._outbox.qsize() >= self.limits.unsent_messages:
            self.close(None)
        elif not self.closed.is_set():
            self._outbox.put_nowait(m.encode(message))

    def refuse(self, refusal: RefusalError) -> None:
        self.send(m.Refused(refusal.fault, str(refusal)))

    def close(self, refusal: RefusalError | None) -> None:
        if refusal:
            self.refuse(refusal)
        if not self.closed.is_set():
            self.closed.set()
            self._outbox.put_nowait(None)

    async def write(self) -> None:
        with suppress(*CLOSED):
            while (text := await self._outbox.get()) is not None:
                await self.socket.send_text(text)
            await self.socket.close()


class ProtocolEndpoint:
    """The WebSocket endpoint, which passes requests to the rooms within each client's limits."""

    def __init__(self, registry: RoomRegistry, connections: ConnectionCounter) -> None:
        self.registry, self.limits, self.connections = registry, registry.limits, connections

    async def serve(self, socket: WebSocket) -> None:
        """Serve one connection from its hello to its end."""
        if "origin" in socket.headers:  # no web page may speak it through a visitor's browser
            await socket.close()
            return
        await socket.accept()
        client, address = _Connection(socket, self.limits), address_of(socket)
        with self.connections.count(address) as within_limits:
            writer = asyncio.create_task(client.write())
            reader = asyncio.create_task(self._serve_client(client, address, within_limits))
            try:
                await client.closed.wait()
            finally:
                reader.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(writer, self.limits.request_timeout)

    async def _serve_client(self, client: _Connection, address: str, within_limits: bool) -> None:
        try:
            room, key = await self._handshake(client, address, within_limits)
            try:
                await self._read_requests(client, room, key)
            finally:
                room.disconnect(key, client)
        except RefusalError as refusal:
            client.refuse(refusal)
        except WebSocketDisconnect:
            pass
        finally:
            client.close(None)

    async def _handshake(
        self, client: _Connection, address: str, within_limits: bool
    ) -> tuple[Room, str]:
        # Even a full server hears the hello out: a client whose send fails never reads the reason.
        timeout = self.limits.request_timeout if within_limits else _SECONDS_WHEN_FULL
        first = None
        with suppress(TimeoutError):
            first = await asyncio.wait_for(receive(client.socket), timeout)
        if not within_limits:
            raise RefusalError("server_full", N_("This server takes no more connections just now."))
        hello = None if first is None else read_request(first)
        if not isinstance(hello, m.Hello):
            raise TechnicalRefusalError("unreadable", "A connection must begin with a hello.")
        return self.registry.join(client, address, hello)

    async def _read_requests(self, client: _Connection, room: Room, key: str) -> None:
        bucket = TokenBucket(self.limits.message_burst, 1 / self.limits.messages_a_second)
        while True:
            data = await receive(client.socket)
            if client.closed.is_set():
                return
            if not bucket.take():
                reason = "Too many messages. Connect again, and send fewer."
                raise TechnicalRefusalError("too_fast", reason)
            try:
                self.registry.handle(room, key, read_request(data))
            except RefusalError as refusal:
                client.refuse(refusal)
            # Messages that are already here would otherwise be read without a break.
            await asyncio.sleep(0)
