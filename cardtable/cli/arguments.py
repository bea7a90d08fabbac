"""The arguments that several commands share."""

import sys
from io import BufferedReader
from pathlib import Path
from typing import Annotated, cast

import typer

from cardtable.engine.errors import SetupError

GameName = Annotated[str, typer.Argument(metavar="GAME", help="jass or loveletter.")]
File = Annotated[
    str,
    typer.Argument(
        metavar="FILE", help="Records or a jass-kit log, plain or .gz; - is standard input."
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
    if name == "-":
        return cast(BufferedReader, sys.stdin.buffer)
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise SetupError(f"can't open {name}: {error.strerror}") from error


def label(name: str) -> str:
    return "standard input" if name == "-" else name.encode(errors="replace").decode()
