"""This module has the command `cardtable export`, which prints the hands in the database."""

from typing import Annotated

import typer

from cardtable.cli.output import complain, writing
from cardtable.storage.store import Store, default_path


def export(as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True) -> None:
    """Print your stored hands as JSON Lines, oldest first. Unfinished ones become assisted."""
    if not default_path().exists():
        return
    store = Store()
    for record in store.export():
        with writing():
            print(record)
    if not store.db.whole:
        complain(" ".join(map(str, store.notices)) or "some of your saved games are damaged")
        raise typer.Exit(1)
