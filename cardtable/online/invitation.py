"""This module reads and writes invitations, which hold a server's address and a table's code."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from cardtable.engine.errors import RecordError, SetupError
from cardtable.games.codes import read_code
from cardtable.language import _
from cardtable.online.messages import PORT

CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTVWXYZ23456789", 16
_PORTS = {"ws": PORT, "wss": PORT, "http": 80, "https": 443}
_LINK = re.compile(r"(?:(?:https?|wss?)://|[\w.:-]+[.:]\w+/)[\w.:/?=&%#~+\[\]-]+", re.IGNORECASE)
_CODE = re.compile(r"\b[A-Z2-9]{4}(?:[ -]?[A-Z2-9]{4}){3}\b")
_LONGEST_MESSAGE = 1000


def normalize_code(code: str) -> str:
    """Return a typed table code in upper case, without spaces, hyphens and dots."""
    return re.sub(r"[\s.-]", "", code).upper()


def _link_in(message: str) -> str | None:
    """Return the link that a pasted message has among its words, if any. Refuse a deal's code."""
    try:
        read_code(message)
    except RecordError:
        words = (word.lstrip("(\"'<«“") for word in message[:_LONGEST_MESSAGE].split())
        links = (_LINK.match(word[max(word.lower().find("http"), 0) :]) for word in words)
        return next((link[0].rstrip(".:?") for link in links if link), None)
    raise SetupError(_("That is a deal’s code. A table’s code is in your friend’s invitation."))


def code_in(message: str) -> str:
    """Return the table's code in a typed code, a link or a whole message, or raise a SetupError.

    >>> code_in("Come at 8! http://x.test/ABCDEFGHJKMNPQRS?show=log, bring wine")
    'ABCDEFGHJKMNPQRS'
    """
    if link := _link_in(message):
        message = re.split("[?#]", link)[0]
    elif code := _CODE.search(message):
        message = code[0]
    return normalize_code(message.strip().rstrip("/.").rpartition("/")[2])


def grouped(code: str) -> str:
    """Return a table's code in groups of four, for reading it out.

    >>> grouped("ABCDEFGHJKMNPQRS")
    'ABCD-EFGH-JKMN-PQRS'
    """
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


class Invitation(NamedTuple):
    """A server's address and a table's code. Its string is the link that friends are sent."""

    host: str
    port: int = PORT
    table: str | None = None
    """This is the table's code, or None to ask the server for a new table."""
    secure: bool = False
    path: str = ""
    """This is the path under which a reverse proxy has the server, such as "/cards"."""

    @property
    def _host(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def server(self) -> str:
        """Return the server's WebSocket URL, without the table's code."""
        scheme = "wss" if self.secure else "ws"
        return f"{scheme}://{self._host}:{self.port}{self.path and f'{self.path}/'}"

    @property
    def origin(self) -> str:
        """Return the site as a browser names it in the Origin header."""
        scheme = "https" if self.secure else "http"
        return f"{scheme}://{self._host}" + f":{self.port}" * (self.port != _PORTS[scheme])

    def __str__(self) -> str:
        return f"{self.origin}{self.path}/{self.table or ''}"


def _is_folder(name: str, closed: bool) -> bool:
    """Return whether a URL's last part is a proxy's path, rather than a (mistyped) table code."""
    return len(name) != CODE_LENGTH and (closed or (name.islower() and len(name) < 12))


def read_invitation(text: str) -> Invitation:
    """Parse a pasted link, or raise a SetupError.

    It may stand in a message, and lack the scheme or the port.
    """
    wrong = SetupError(_("An invitation looks like http://192.168.1.20:23107/CODE."))
    text = (_link_in(text) or text).strip().strip("\"'<>.")
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        host = (parts.hostname or "").encode("idna").decode()
        port = parts.port or _PORTS[parts.scheme]
    except (ValueError, KeyError):
        raise wrong from None
    path, _slash, name = parts.path.rstrip("/").rpartition("/")
    if parts.scheme.startswith("http") and name and _is_folder(name, parts.path.endswith("/")):
        path, name = f"{path}/{name}", ""
    table = normalize_code(name)
    if not host or " " in text or not f"{table}0".isalnum():
        raise wrong
    return Invitation(host, port, table or None, parts.scheme in ("wss", "https"), path)
