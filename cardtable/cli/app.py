"""This module builds the Typer application, which lists every subcommand of `cardtable`."""

from importlib.metadata import version
from typing import Annotated

import typer

from cardtable.cli import (
    arena,
    bot,
    export,
    history,
    mine,
    process,
    records,
    review,
    serve,
    train,
    windows,
)

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # its tables give flags a type, as if they took a value
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def cardtable(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Swiss Jass and Love Letter against trained networks. Without a command, open the menu."""
    if show_version:
        print(f"cardtable {version('cardtable')}")
        raise typer.Exit
    if context.invoked_subcommand not in ("check", "advise", "arena", "review", "mine"):
        process.unwind_at_ctrl_c()
    if context.invoked_subcommand is None:
        windows.menu()


for command in (
    windows.play,
    windows.replay,
    windows.join,
    serve.serve,
    records.check,
    records.advise,
    arena.arena,
    bot.bot,
    review.review,
    export.export,
    train.train,
    mine.mine,
    mine.pack,
):
    app.command()(command)
app.add_typer(history.app, name="history")
