"""This module has the command `cardtable arena`, which measures players against each other.

It reads the arguments and prints the results; `analysis.arena` plays the deals. Deals are
duplicate: each is played with the first player, A, on every side.
"""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cardtable.analysis import league
from cardtable.analysis.arena import Arena, Pairing, Result, summarise
from cardtable.cli.arguments import GameName, Json, Options, Players, Rules, Seed, house_rules
from cardtable.cli.output import Meter, complain, say, say_json
from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.games import game_for
from cardtable.players.bots import is_remote

_FAILURES_SHOWN = 3


def _is_plain_text(path: Path) -> bool:
    with path.open("rb") as file:
        return b"\0" not in file.read(100)  # UTF-16, gzip and databases all begin with some.


@contextmanager
def _writer(path: Path | None) -> Iterator[Callable[[str], object] | None]:
    """Yield a function that writes a record to the file, or None if there is no file.

    It appends, so that naming a file by mistake loses no earlier records.
    """
    if path is None:
        yield None
        return
    try:
        if path.suffix.lower() == ".gz" or (path.is_file() and not _is_plain_text(path)):
            raise SetupError(f"--records adds plain UTF-8 text, so it can't write to {path}")
        file = path.open("a", encoding="utf-8")
    except OSError as error:
        raise SetupError(f"can't write to {path}: {error.strerror}") from error
    with file:
        yield lambda record: file.write(f"{record}\n")


def arena(
    game_name: GameName,
    a: Annotated[str, typer.Argument(metavar="A", help="The player that is measured.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponents.")],
    more: Annotated[
        list[str] | None, typer.Argument(metavar="[C]...", help="More, for a round robin.")
    ] = None,
    rules: Rules = None,
    players: Players = None,
    options: Options = None,
    deals: Annotated[int, typer.Option(min=1, help="Each is played with A on every side.")] = 500,
    seed: Seed = None,
    partner: Annotated[str | None, typer.Option(help="A's partner, if not another A.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: one a core.")] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add every hand to this file.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play A against B, or all against all, on duplicate deals."""
    names = [a, b, *(more or ())]
    game = game_for([*names, partner], game_name, rules, players, house_rules(options))
    if partner and not game.in_teams:
        raise SetupError(f"{game.title} has no partners")
    if more and (partner or len(set(names)) < len(names)):
        raise SetupError("a round robin takes each player once, and no --partner")
    pairings = league.pairings(game, names) if more else [Pairing(game, a, b, partner)]
    seed = secrets.randbits(64) if seed is None else abs(seed)
    with Meter() as meter, _writer(records) as write:
        progress = partial(meter.show, "deals", total=deals * len(pairings))
        played = Arena(deals, seed, jobs or os.cpu_count() or 1, progress, write)
        results = played.play(pairings)

    reply: dict[str, object] = {"ok": not played.failures}
    if played.failures:
        reply["error"] = _report_failures(played, counted := len(results[0]))
        if not counted:
            if as_json:
                say_json(reply)
            raise typer.Exit(1)
    if remote := [name for name in (*names, partner) if name and is_remote(name)]:
        reply["undertrumps"] = {name: played.undertrumps[name] for name in remote}
    for name, count in played.undertrumps.items():
        complain(f"{name} undertrumped against our rules {count} times, and got its lowest card")
    summaries = [*map(summarise, results)]
    table = league.standings(pairings, results) if more else []
    if as_json and more:
        duels = [{"a": p.a, "b": p.b} | asdict(s) for p, s in zip(pairings, summaries, strict=True)]
        say_json(reply | {"ratings": [*map(asdict, table)], "pairings": duels})
    elif as_json:
        say_json(reply | asdict(summaries[0]))
    else:
        for pairing, summary in zip(pairings, summaries, strict=True):
            _say_result(pairing, summary)
        if more:
            _say_table(game, table)
    if played.failures:
        raise typer.Exit(1)


def _report_failures(played: Arena, counted: int) -> str:
    """Print the first failures with their positions, and return a sentence on what they cost."""
    for failure in played.failures[:_FAILURES_SHOWN]:
        complain(str(failure))
    times = "once" if len(played.failures) == 1 else f"{len(played.failures)} times"
    complain(summary := f"a bot failed {times}, so {counted} of {played.deals} deals are counted")
    return summary


def _interval(low: float | None, high: float | None, style: str) -> str:
    """Return the interval in brackets, or "" if there is none or its ends would print alike."""
    if low is None or high is None or format(low, style) == format(high, style):
        return ""
    return f" (95%: {low:{style}} to {high:{style}})"


def _say_table(game: AnyGame, table: list[league.Standing]) -> None:
    unit = "share of the rounds" if game.wins_are_shares else "points a hand"
    style = "+.1%" if game.wins_are_shares else "+.1f"
    width = max(len(each.player) for each in table)
    say(f"\nRatings, as the lead over the field's average in {unit}:")
    for place, each in enumerate(table, 1):
        rating, interval = format(each.rating, style), _interval(each.low, each.high, style)
        say(f"{place:2}  {each.player:{width}}  {rating:>7} {interval}".rstrip())


def _say_result(pairing: Pairing, result: Result) -> None:
    game, a, b = pairing.game, pairing.a, pairing.b
    interval = partial(_interval, result.low, result.high)
    if game.lowest_wins:
        say(
            f"{a} against {b}, {result.hands} hands: a difference of {result.mean:.1f} a hand"
            f"{interval('.1f')}, the lowest in {result.won:.1%} of the hands"
        )
    elif not game.wins_are_shares:
        unit = "matches" if game.whole_matches else "hands"
        say(
            f"{a} against {b}, {result.hands} hands: {result.mean:+.1f} points a hand"
            f"{interval('+.1f')}, {result.won:.1%} of the {unit}, {result.points:.1%} of the points"
        )
    else:
        say(
            f"{a} against {b}, {result.hands} rounds: {result.mean:.1%} of the rounds"
            f"{interval('.1%')}; a fair share is {1 / game.players:.1%}"
        )
