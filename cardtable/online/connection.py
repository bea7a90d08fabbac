"""This module has the window's WebSocket client, which reconnects by itself."""

import threading
from contextlib import suppress
from contextvars import copy_context
from queue import SimpleQueue

import msgspec
from msgspec.structs import replace
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.invitation import Invitation
from cardtable.tls import client_context

_UNKNOWN_FAULTS = "unknown_table", "too_many_guesses"
_FATAL_FAULTS = (*_UNKNOWN_FAULTS, "version", "table_full", "replaced")
_FIRST_RETRY, _LAST_RETRY = 0.2, 3.0


class ServerConnection:
    """Talks to a server in a thread of its own, and puts the messages that arrive in `inbox`."""

    def __init__(
        self, invitation: Invitation, name: str, token: str | None = None, portrait: int = 0
    ) -> None:
        """Start connecting. `token` is that of an earlier seat, and may have expired."""
        self.invitation = invitation
        self.inbox: SimpleQueue[m.ServerMessage] = SimpleQueue()
        self.failure: str | None = None
        """This is the reason why the connection has given up, if it has."""
        self.unknown = False
        """This is set if the server has no such table or seat."""
        self._hello = m.Hello(
            m.VERSION, name, invitation.table, token, take_over=False, portrait=portrait, wait=True
        )
        self._socket: ClientConnection | None = None
        self._welcomed = False
        self._closed = threading.Event()
        self._backoff = _FIRST_RETRY
        # Its failures are worded in the language of whoever opened it.
        threading.Thread(target=copy_context().run, args=[self._run], daemon=True).start()

    @property
    def connected(self) -> bool:
        """Return whether the server has welcomed us on a connection that is still up."""
        return self._socket is not None

    def send(self, request: m.ClientMessage) -> None:
        """Send a request. It is lost while disconnected, so send it again at the next Welcome."""
        if socket := self._socket:
            with suppress(OSError, WebSocketException):
                socket.send(m.encode(request))

    def introduce(self, name: str, portrait: int) -> None:
        """Ask for another name and portrait, which only a lobby allows."""
        self._hello = replace(self._hello, name=name, portrait=portrait)
        self.send(m.Introduce(name, portrait))

    def close(self) -> None:
        """Tell the server that we leave and stop reconnecting, without waiting for an answer."""
        self._closed.set()
        self.send(m.Leave())

    def _run(self) -> None:
        server, tls = self.invitation.server, client_context() if self.invitation.secure else None
        while not self.failure and not self._closed.is_set():
            try:
                with connect(
                    server, ssl=tls, proxy=None, ping_interval=5, ping_timeout=10
                ) as socket:
                    self._run_connection(socket)
            except (OSError, WebSocketException, msgspec.DecodeError) as error:
                if not self._welcomed:
                    text = _("{server} can’t be reached: {cause}")
                    cause = getattr(error, "strerror", None) or error
                    self.failure = text.format(server=server, cause=cause)
            self._socket = None
            self._closed.wait(self._backoff)
            self._backoff = min(2 * self._backoff, _LAST_RETRY)

    def _run_connection(self, socket: ClientConnection) -> None:
        socket.send(m.encode(self._hello))
        for data in socket:
            if self._closed.is_set():
                return
            try:
                message: m.ServerMessage = msgspec.json.decode(data, type=m.ServerMessage)
            except msgspec.ValidationError:
                if self._welcomed:
                    continue  # a newer server may have more to say
                raise
            match message:
                case m.Welcome(table, token):
                    self._hello = replace(self._hello, table=table, token=token, take_over=True)
                    self.invitation = self.invitation._replace(table=table)
                    self._socket, self._welcomed, self._backoff = socket, True, _FIRST_RETRY
                case m.Step(state):
                    self._hello = replace(self._hello, seen=state)
                case m.Refused(fault) if fault in _UNKNOWN_FAULTS and self._hello.token:
                    self._hello = replace(self._hello, token=None, seen=0)
                    return
                case m.Refused(fault, reason) if fault in _FATAL_FAULTS or not self._welcomed:
                    self.unknown, self.failure = fault in _UNKNOWN_FAULTS, _(reason)
                    return
            self.inbox.put(message)
