"""The command `cardtable train`, which checks its options and calls `training.recipes.train`.

The training package needs PyTorch, an optional install, so it is imported only when the command
runs.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from cardtable.cli.arguments import GameName, Players, Rules
from cardtable.cli.output import Meter, say
from cardtable.engine import options as check
from cardtable.engine.errors import CardtableError, SetupError
from cardtable.games import GAMES, make_game
from cardtable.players.network import bundled_path


def _format(metrics: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.3f}" for name, value in metrics.items())


def train(
    game_name: GameName,
    out: Annotated[
        Path | None,
        typer.Option(help="The run's folder; a run found there is resumed. Default: runs/GAME."),
    ] = None,
    preset: Annotated[str, typer.Option(help="default, or another that the game has.")] = "default",
    overrides: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="STAGE.SETTING=VALUE", help="Such as ppo.hands=50000. Repeatable."
        ),
    ] = None,
    start: Annotated[
        str | None, typer.Option("--from", help="Go on from an .onnx file, or from 'bundled'.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(help="With NFSP: train a best response to this player instead.")
    ] = None,
    rules: Rules = None,
    players: Players = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = 0,
    device_name: Annotated[str, typer.Option("--device", help="cpu or cuda.")] = "cpu",
    threads: Annotated[int, typer.Option(min=1)] = 1,
) -> None:
    """Train a network for all of a game's rule sets, and export it."""
    game = make_game(game_name, rules, players)
    if (rules or players) and not against:
        raise SetupError("a network trains at every table; --rules and --players go with --against")
    if not all(find_spec(name) for name in ("torch", "onnx", "onnxscript", "matplotlib")):
        raise CardtableError('training needs more packages: in a checkout, pip install ".[train]"')
    from cardtable.training import recipes
    from cardtable.training.device import Device
    from cardtable.training.plans import RunConfig

    start_path = Path(start) if start else None
    if start == "bundled":
        start_path = bundled_path(GAMES[game.name].roster.network)
    values = dict(each.partition("=")[::2] for each in overrides or [])
    out = out or Path("runs") / game.name
    config = RunConfig(game, out, preset, seed, start_path, against, values)
    device = Device(check.one_of("device", device_name, ("cpu", "cuda")), threads)
    try:
        with Meter() as meter:
            show = lambda stage, done, of, metrics: meter.show(stage, done, of, _format(metrics))
            path, last_metrics = recipes.train(config, device, show)
    except OSError as error:
        raise CardtableError(f"can't write the run to {out}: {error.strerror}") from error
    finally:
        device.close()
    if device.rank == 0:
        for stage, metrics in last_metrics.items():
            say(f"{stage}: {_format(metrics)}")
        say(f"The network is {path}, with its curves beside it.")
