"""The arguments that several commands share."""

import sys
from io import BufferedReader
from pathlib import Path
from typing import Annotated, cast

import typer

from cardtable.games import GAMES
from cardtable.storage.files import open_records

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.")]
File = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="Records, or a log of jass-kit or Swisslos, plain or .gz; - is standard input.",
    ),
]
_RULE_SETS = " ".join(
    f"{game.title}: {', '.join([f'{game.rule_sets[0]} (default)', *game.rule_sets[1:]])}."
    for game in (package.game for package in GAMES.values())
)
Rules = Annotated[str | None, typer.Option(help=_RULE_SETS)]
Players = Annotated[int | None, typer.Option(help="How many play, where the rules leave a choice.")]
Seed = Annotated[int | None, typer.Option(help="Makes the result repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each result.")]


def open_file(name: str) -> BufferedReader:
    """A FILE argument, where - is standard input."""
    return cast(BufferedReader, sys.stdin.buffer) if name == "-" else open_records(Path(name))


def label(name: str) -> str:
    """What messages call a FILE argument."""
    return "standard input" if name == "-" else name.encode(errors="replace").decode()
