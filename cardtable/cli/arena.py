"""`cardtable arena`."""

import os
import secrets
from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from cardtable.analysis.arena import Pairing
from cardtable.analysis.arena import arena as run_arena
from cardtable.cli.arguments import GameName, Json, Options, Players, Rules, Seed, house_rules
from cardtable.cli.output import Meter, say, say_json
from cardtable.engine.errors import SetupError
from cardtable.games import make_game


def arena(
    game_name: GameName,
    a: Annotated[str, typer.Argument(metavar="A", help="The player that is measured.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponents.")],
    rules: Rules = None,
    players: Players = None,
    options: Options = None,
    deals: Annotated[int, typer.Option(min=1, help="Each is played with A on every side.")] = 500,
    seed: Seed = None,
    partner: Annotated[str | None, typer.Option(help="A's partner, if not another A.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: one a core.")] = None,
    as_json: Json = False,
) -> None:
    """Play A against B on duplicate deals."""
    game = make_game(game_name, rules, players, house_rules(options))
    if partner and not game.in_teams:
        raise SetupError(f"{game.title} has no partners")
    seed = secrets.randbits(64) if seed is None else abs(seed)
    pairing, jobs = Pairing(game, a, b, partner), jobs or os.cpu_count() or 1
    with Meter() as meter:
        result = run_arena(pairing, deals, seed, jobs, partial(meter.show, "deals", total=deals))

    def interval(style: str) -> str:
        return f" (95%: {result.low:{style}} to {result.high:{style}})" if deals > 1 else ""

    if as_json:
        say_json({"ok": True} | asdict(result))
    elif game.lowest_wins:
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
