"""The server's sockets: reading requests within the limits, and sending news."""

import asyncio
import logging
import ssl
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import msgspec
from msgspec.structs import replace
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from cardtable.engine.errors import CardtableError, SetupError, StorageError
from cardtable.language import N_
from cardtable.online import messages as m
from cardtable.online.hall import Hall
from cardtable.online.ledger import Ledger, default_path, log
from cardtable.online.limits import Allowance, Limits
from cardtable.online.messages import RefusalError
from cardtable.online.room import Room

_SECONDS_WHEN_FULL = 2


class _Outline(msgspec.Struct):
    version: int = m.VERSION
    seen: object = None
    take_over: object = None


def read_request(data: str | bytes) -> m.Request:
    """Refuses what it can't read. The version is checked first, as the rest may differ."""
    try:
        outline = msgspec.json.decode(data, type=_Outline)
        if outline.version != m.VERSION:
            reason = N_("The server’s cardtable is older than yours. Its host must update it.")
            newer = outline.version > m.VERSION
            raise RefusalError("version", reason if newer else m.CLIENT_TOO_OLD)
        request: m.Request = msgspec.json.decode(data, type=m.Request)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusalError("unreadable", f"That is no message of this protocol: {error}") from None
    # The first release's window names no generation. Unlike a bot, it always sends these two.
    window = outline.seen is not None and outline.take_over is not None
    if isinstance(request, m.Hello) and request.generation is None and window:
        return replace(request, generation=1)
    return request


class _Guest:
    def __init__(self, socket: ServerConnection, limits: Limits) -> None:
        self.socket, self.limits, self.dismissed = socket, limits, False
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, message: m.Message) -> None:
        if self._unsent.qsize() >= self.limits.unsent_messages:
            self.socket.transport.abort()
        elif not self.dismissed:
            self._unsent.put_nowait(m.write(message))

    def refuse(self, refusal: RefusalError) -> None:
        self.send(m.Refused(refusal.fault, str(refusal)))

    def dismiss(self, refusal: RefusalError | None) -> None:
        if refusal:
            self.refuse(refusal)
        self.dismissed = True
        self._unsent.put_nowait(None)

    async def write(self) -> None:
        with suppress(ConnectionClosed):
            while (text := await self._unsent.get()) is not None:
                await self.socket.send(text)
            await self.socket.close()


class Server:
    """Stands between the sockets and the hall, and holds each connection to the limits."""

    def __init__(self, ledger: Ledger, limits: Limits) -> None:
        self.hall, self.limits = Hall(ledger, limits), limits
        self._connected: Counter[str] = Counter()

    async def attend(self, socket: ServerConnection) -> None:
        """Serves one connection from its hello to its end."""
        guest, address = _Guest(socket, self.limits), socket.remote_address[0]
        writer = asyncio.create_task(guest.write())
        self._connected[address] += 1
        try:
            room, key = await self._greet(guest, address)
            try:
                await self._listen(guest, room, key)
            finally:
                room.part(key, guest)
        except RefusalError as refusal:
            guest.refuse(refusal)
        except ConnectionClosed:
            pass
        finally:
            self._connected -= Counter([address])
            guest.dismiss(None)
            with suppress(TimeoutError):
                await asyncio.wait_for(writer, self.limits.seconds_for_hello)

    async def _greet(self, guest: _Guest, address: str) -> tuple[Room, str]:
        limits = self.limits
        crowded = self._connected[address] > limits.connections_an_address
        full = self._connected.total() > limits.connections or (
            crowded and not ip_address(address).is_loopback
        )
        # Even a full server hears the hello out: a client whose send fails never reads the reason.
        patience, first = _SECONDS_WHEN_FULL if full else limits.seconds_for_hello, None
        with suppress(TimeoutError):
            first = await asyncio.wait_for(guest.socket.recv(), patience)
        if full:
            raise RefusalError("server_full", N_("This server takes no more connections just now."))
        hello = None if first is None else read_request(first)
        if not isinstance(hello, m.Hello):
            raise RefusalError("unreadable", "A connection must begin with a hello.")
        try:
            room, key = self.hall.seat(guest, address, hello)
        except StorageError as error:
            raise _unstored(error) from error
        log.info("%r is seated, from %s", hello.name[:40], address)
        return room, key

    async def _listen(self, guest: _Guest, room: Room, key: str) -> None:
        allowance = Allowance(self.limits.message_burst, 1 / self.limits.messages_a_second)
        async for data in guest.socket:
            if guest.dismissed:
                return
            if not allowance.spend():
                raise RefusalError("too_fast", "Too many messages. Connect again, and send fewer.")
            try:
                self.hall.handle(room, key, read_request(data))
            except RefusalError as refusal:
                guest.refuse(refusal)
            except StorageError as error:
                guest.refuse(_unstored(error))
            # Messages that are already here would otherwise be read without a break.
            await asyncio.sleep(0)


def _unstored(error: StorageError) -> RefusalError:
    log.error("%s", error)
    return RefusalError("storage", N_("The server could not store that. Try again."))


def tls_context(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    """None if neither file is given. Raises a SetupError for only one, or for a bad one."""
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


async def run(
    host: str,
    port: int,
    limits: Limits,
    tls: ssl.SSLContext | None,
    listening: Callable[[int], object],
) -> None:
    """Serves until it is cancelled. `listening` gets the port, which the system picks for 0."""
    # Its tracebacks for every port scan and dropped handshake would drown the log.
    logging.getLogger("websockets.server").addFilter(lambda r: "handshake" not in str(r.msg))
    server = Server(Ledger(default_path(port)), limits)
    try:
        sockets = await serve(
            server.attend,
            host,
            port,
            ssl=tls,
            origins=[None],  # no web page may reach a server through its host's browser
            compression=None,
            max_size=limits.message_bytes,
            ping_interval=10,
            ping_timeout=10,
        )
    except OSError as error:
        raise CardtableError(f"can't listen on {host} port {port}: {error.strerror}") from error
    async with sockets:
        listening(next(iter(sockets.sockets)).getsockname()[1])
        try:
            await server.hall.run()
        finally:
            server.hall.computers.close()
