"""The sockets on which a server listens, and the address under which others reach it."""

import socket
import sys
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from typing import Any

from cardtable.engine.errors import CardtableError
from cardtable.online.addresses import local_address
from cardtable.online.limits import is_loopback

_SELECT_LIMIT = 512
"""On Windows, `select` raises an error when it is given more sockets than this."""
_RESERVED_FILES = 64
"""So many descriptors stay free for the database, the workers' pipes and the files being sent."""


def wildcard_version(host: str) -> int | None:
    """Return 4 or 6 for any spelling of that family's wildcard address, and otherwise None."""
    with suppress(OSError, ValueError):
        found = socket.getaddrinfo(host or "::", None, flags=socket.AI_NUMERICHOST)
        address = ip_address(found[0][4][0])
        return address.version if address.is_unspecified else None
    return None


def is_only_here(host: str) -> bool:
    """Return whether an address with that host works only on the machine that it is typed on."""
    return host == "localhost" or is_loopback(host) or bool(wildcard_version(host))


def advertised_host(host: str) -> str:
    """Return the host to put in invitations, for a server that listens on `host`."""
    return local_address() if wildcard_version(host) else host


def max_sockets() -> int:
    """Return how many TCP connections the operating system lets this process serve at once."""
    if sys.platform == "win32":
        return _SELECT_LIMIT - _RESERVED_FILES
    import resource  # Windows has no such module

    return resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _RESERVED_FILES


class _Listener(socket.socket):
    """A listening socket that closes new connections while `max_sockets` others are open.

    asyncio accepts without any limit, and logs a traceback for each try once the descriptors
    have run out. Counting here includes the connections that never finish a TLS handshake.
    """

    def __init__(self, bound: socket.socket, accepted: set[socket.socket]) -> None:
        """All listeners of one server share the set `accepted`."""
        super().__init__(bound.family, bound.type, fileno=bound.detach())
        self._accepted, self._limit = accepted, max_sockets()
        # Connections inherit this option, and asyncio sets it only on its own sockets.
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted -= {each for each in self._accepted if each.fileno() == -1}
        if len(self._accepted) >= self._limit:
            connection.close()
            raise ConnectionAbortedError  # asyncio passes over this error in silence
        self._accepted.add(connection)
        return connection, address


def listen(host: str, port: int) -> list[socket.socket]:
    """Return a listening socket for each of the host's addresses, all on the same port.

    The host "::" stands for every address of IPv4 and IPv6. It gets a socket for each family,
    since a dual-stack socket would give IPv4 clients addresses that no --trusted-proxy matches.
    """
    name = None if wildcard_version(host) == 6 else host
    listeners: list[socket.socket] = []
    accepted: set[socket.socket] = set()
    try:
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        addresses = {address: family for family, *_rest, address in found}
        with ExitStack() as on_failure:
            for (ip, _port, *scope), family in addresses.items():
                bound = socket.create_server((ip, port, *scope), family=family)
                port = bound.getsockname()[1]
                listeners.append(on_failure.enter_context(_Listener(bound, accepted)))
            on_failure.pop_all()
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", error)
        raise CardtableError(f"can't listen on {host} port {port}: {cause}") from error
    return listeners
