"""This module has the commands `cardtable history save` and `cardtable history add`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from cardtable.cli.output import complain, say
from cardtable.storage import history_file, transfer
from cardtable.storage.export import write_new
from cardtable.storage.store import Store

app = typer.Typer(help="Move your History between devices.", no_args_is_help=True)
_File = Annotated[Path, typer.Argument(metavar="FILE", help="A History file.")]


@app.command()
def save(file: _File) -> None:
    """Save your matches, reviews, puzzles, analyses and course in a new file."""
    store = Store()
    with closing(store.db):
        write_new(file, [history_file.contents(store)])
    say(f"Saved as {file}")
    if not store.db.whole:
        complain(" ".join(map(str, store.notices)) or "some of your saved games are damaged")
        raise typer.Exit(1)


@app.command()
def add(file: _File) -> None:
    """Add a History file to your own. Nothing is deleted, and nothing is added twice."""
    from cardtable.presenter.history import added_note  # it would delay the other commands

    store = Store()
    with closing(store.db):
        added = transfer.add_file(store, store.settings(), file)
    for notice in store.notices:
        complain(str(notice))
    if store.db.unsaved:
        complain("nothing was added, since your saved games can't be written")
        raise typer.Exit(1)
    say(added_note(added))
    raise typer.Exit(1 if added.damaged else 0)
