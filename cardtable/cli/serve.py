"""This module has the command `cardtable serve`, which checks its flags and starts the server."""

import logging
import signal
import sys
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated

import typer

from cardtable.engine.errors import SetupError
from cardtable.online.addresses import network_addresses
from cardtable.online.invitation import Invitation, read_invitation
from cardtable.online.limits import Limits
from cardtable.online.listening import advertised_host, is_only_here, wildcard_version
from cardtable.online.messages import PORT


def _parse_public_url(url: str) -> Invitation:
    with suppress(SetupError):
        if url.lower().startswith(("http://", "https://")):
            # All of its path is a folder, whatever that looks like.
            return read_invitation(f"{url.strip().rstrip('/')}/CODE")._replace(table=None)
    raise SetupError(f"--public-url must look like https://example.org/cards, not {url!r}")


def _parse_proxy(address: str) -> str:
    try:
        return str(ip_network(address, strict=False))
    except ValueError:
        message = f"--trusted-proxy must be an IP address or network, not {address!r}"
        raise SetupError(message) from None


def reach(host: str, address: Invitation) -> list[str]:
    """Return lines that name a server's other addresses, or say why friends can't reach it."""
    if not wildcard_version(host):
        only_here = "Only this machine can reach it. For friends, add --host 0.0.0.0."
        return [only_here] if is_only_here(host) else []
    if not (found := network_addresses()):
        return ["This machine is in no network, so friends can't reach it."]
    others = [f"  or {address._replace(host=ip)} ({name})" for ip, name in found[1:]]
    advice = "To invite with another address, open it or give it as --public-url."
    return [*others, advice] if others else []


def serve(
    host: Annotated[
        str, typer.Option(help="0.0.0.0 accepts other machines; :: adds IPv6.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = PORT,
    cert: Annotated[Path | None, typer.Option(help="For TLS: a PEM certificate chain.")] = None,
    key: Annotated[Path | None, typer.Option(help="For TLS: its private key.")] = None,
    wait: Annotated[
        float, typer.Option(min=0.1, help="Seconds until a computer stands in.")
    ] = Limits.wait,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address to put in invitations.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Whose forwarding headers count. May be repeated."),
    ] = None,
) -> None:
    """Run a server for online tables, for browsers and windows."""
    import segno

    from cardtable.web import server

    public = _parse_public_url(public_url) if public_url else None
    proxies = [_parse_proxy(each) for each in trusted_proxy or ()]

    def listening(port: int) -> None:
        own = Invitation(host or "::", port, secure=bool(cert))
        print(f"Listening on {own.server} - 'cardtable join ADDRESS' opens a table.")
        address = public or own._replace(host=advertised_host(host))
        print(f"In a browser: {address}", *([] if public else reach(host, address)), sep="\n")
        # Half blocks make it small enough for a terminal, where the encoding has them.
        compact = sys.stdout.encoding.lower().startswith("utf")
        segno.make_qr(str(address)).terminal(sys.stdout, border=2, compact=compact)
        sys.stdout.flush()

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("cardtable").setLevel(logging.INFO)
    tls = server.tls_context(cert, key)
    serving = server.run(host, port, Limits(wait), tls, listening, public, proxies)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # A service is stopped like this.
    with suppress(KeyboardInterrupt):
        server.run_in_selector_loop(serving)
