"""An invitation: a server's address and a table's code."""

from typing import NamedTuple
from urllib.parse import urlsplit

from cardtable.engine.errors import SetupError
from cardtable.language import _
from cardtable.online.messages import PORT


class Invitation(NamedTuple):
    """As a string it is what a host sends to friends."""

    host: str
    port: int = PORT
    table: str | None = None
    """None asks the server for a new table."""
    secure: bool = False

    @property
    def server(self) -> str:
        """The address to connect to, without the table's code."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'wss' if self.secure else 'ws'}://{host}:{self.port}"

    def __str__(self) -> str:
        return f"{self.server}/{self.table or ''}"


def read_invitation(text: str) -> Invitation:
    """From pasted text, which may lack the scheme or the port. Raises a SetupError."""
    wrong = SetupError(_("An invitation looks like ws://192.168.1.20:23107/CODE."))
    text = text.strip().strip("\"'<>.")
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port or PORT
    except ValueError:
        raise wrong from None
    table = parts.path.strip("/").upper()
    if parts.scheme not in ("ws", "wss") or not host or " " in text or not f"{table}0".isalnum():
        raise wrong
    return Invitation(host, port, table or None, parts.scheme == "wss")
