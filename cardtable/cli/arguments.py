"""This module declares the Typer arguments that several commands share, and reads their values."""

import sys
from io import BufferedReader
from pathlib import Path
from typing import Annotated, Any, cast

import msgspec
import typer

from cardtable.engine.errors import SetupError
from cardtable.games import GAMES
from cardtable.storage.record_files import open_records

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
Options = Annotated[
    str | None, typer.Option(metavar="JSON", help="House rules, such as '{\"length\": 8}'.")
]
Seed = Annotated[int | None, typer.Option(help="Makes the result repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each result.")]


def house_rules(text: str | None) -> dict[str, Any]:
    """Parse the JSON of `--options`. The game checks the rules themselves."""
    try:
        return msgspec.json.decode(text or "{}", type=dict[str, Any])
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        example = '{"length": 8}'
        raise SetupError(f"--options must be a JSON object such as '{example}': {error}") from None


def open_file(name: str) -> BufferedReader:
    """Open a FILE argument, where - is standard input."""
    return cast(BufferedReader, sys.stdin.buffer) if name == "-" else open_records(Path(name))


def label(name: str) -> str:
    """Return what messages call a FILE argument."""
    return "standard input" if name == "-" else name.encode(errors="replace").decode()
