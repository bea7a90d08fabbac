"""The arguments that several commands share."""

import sys
from io import BufferedReader
from pathlib import Path
from typing import Annotated, cast

import typer

from cardtable.storage.files import open_records

GameName = Annotated[str, typer.Argument(metavar="GAME", help="jass or loveletter.")]
File = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="Records, or a log of jass-kit or Swisslos, plain or .gz; - is standard input.",
    ),
]
Rules = Annotated[
    str | None,
    typer.Option(
        help="Jass: chibre (default), chibre-simple, schieber, schieber-simple. "
        "Love Letter: classic (default), 2019."
    ),
]
Players = Annotated[int | None, typer.Option(help="Love Letter: 2-4 (2019: 2-6). Default 4.")]
Seed = Annotated[int | None, typer.Option(help="Makes the result repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each result.")]


def open_file(name: str) -> BufferedReader:
    return cast(BufferedReader, sys.stdin.buffer) if name == "-" else open_records(Path(name))


def label(name: str) -> str:
    return "standard input" if name == "-" else name.encode(errors="replace").decode()
