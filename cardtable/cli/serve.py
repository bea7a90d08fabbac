"""`cardtable serve`."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from cardtable.online.invitation import Invitation
from cardtable.online.limits import Limits
from cardtable.online.messages import PORT


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 accepts other machines.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = PORT,
    cert: Annotated[Path | None, typer.Option(help="For TLS: a PEM certificate chain.")] = None,
    key: Annotated[Path | None, typer.Option(help="For TLS: its private key.")] = None,
    wait: Annotated[
        float, typer.Option(min=0.1, help="Seconds until a computer stands in.")
    ] = Limits.wait,
) -> None:
    """Run a server for online tables, without a window."""
    from cardtable.online import server

    def listening(port: int) -> None:
        address = Invitation(host, port, secure=bool(cert)).server
        print(f"Listening on {address} - 'cardtable join ADDRESS' opens a table.", flush=True)

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("cardtable").setLevel(logging.INFO)
    with suppress(KeyboardInterrupt):
        asyncio.run(server.run(host, port, Limits(wait), server.tls_context(cert, key), listening))
