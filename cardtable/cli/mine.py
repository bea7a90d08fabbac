"""This module has the commands `cardtable mine` and `cardtable pack`, which make the puzzles."""

from pathlib import Path
from typing import Annotated

import typer

from cardtable.cli.arguments import GameName
from cardtable.cli.output import Meter, say
from cardtable.coach.puzzles import bank, deals, mining, packing
from cardtable.engine.errors import SetupError
from cardtable.games import GAMES, make_game

_Work = Annotated[Path, typer.Argument(metavar="FOLDER", help="The folder of the work files.")]


def mine(
    game: GameName,
    work: _Work,
    count: Annotated[int, typer.Option(min=1, help="Stop when the seed has so many.")] = 100,
    seed: Annotated[int, typer.Option(min=0, help="Each has a work file of its own.")] = 0,
    daily: Annotated[bool, typer.Option("--daily", help="Find daily deals instead.")] = False,
) -> None:
    """Find puzzles in the computers' play. Stop it at any time; it goes on where it was."""
    name, what = make_game(game).name, "deals" if daily else "puzzles"
    with Meter() as meter:
        for size in (deals if daily else mining).mine(name, work, seed, count):
            meter.show(what, min(size, count), count)
    say(f"{work} has {count} or more {what} of {name} for seed {seed}")


def pack(
    work: _Work,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="By default, that of the bundled ones.")
    ] = None,
) -> None:
    """Add what has been mined to the bank of puzzles and the lists of daily deals."""
    out, lines = out or bank.FOLDER, []
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name in GAMES:
            if puzzles := packing.pack(name, work, out):
                ideas = len({each.idea for each in puzzles})
                lines.append(f"{name}: {len(puzzles)} puzzles on {ideas} ideas")
            for deck, length in deals.pack(name, work, out).items():
                lines.append(f"{name}: {length} daily deals for {deck}")
    except OSError as error:
        raise SetupError(f"can't write to {out}: {error}") from error
    if not lines:
        raise SetupError(f"{work} has nothing to pack; run 'cardtable mine' first")
    say("\n".join(lines))
