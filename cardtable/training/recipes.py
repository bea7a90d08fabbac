"""The whole of `cardtable train`: settle the settings, run the stages, and export the network.

A run's recipe is its options and every stage's settings. The checkpoint stores it, so that only the
same command resumes the run.
"""

import copy
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np
import torch
from torch import nn

from cardtable.engine import options as check
from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.games import GAMES
from cardtable.players.network import Network
from cardtable.training.device import Device
from cardtable.training.export import export, restore
from cardtable.training.plans import Preset, RunConfig, RunContext, trainer_of
from cardtable.training.run import Report, Run, read_checkpoint
from cardtable.training.stage import Metrics


def _settings(config: RunConfig, preset: Preset, defaults: dict[str, Any]) -> dict[str, Any]:
    """Return the settings of each stage that isn't set to 0, with `--from` and `--set` applied."""
    stages = {name: asdict(settings) for name, settings in preset.stages.items()}
    for name, values in stages.items():
        values |= {key: each for key, each in defaults.get(name, {}).items() if key in values}
        limits = preset.continuing.get(name, {}) if config.start else {}
        for key, value in limits.items():
            values[key] = value if key == "warm_up" else min(values[key], value)
    for path, text in config.overrides.items():
        stage, _, key = path.partition(".")
        values = stages[check.one_of("stage", stage, stages)]
        values[check.one_of(f"setting of {stage}", key, values)] = text
    settings = {}
    for name, values in stages.items():
        try:
            settings[name] = msgspec.convert(values, type(preset.stages[name]), strict=False)
        except msgspec.ValidationError as error:
            raise SetupError(f"a setting of {name} is wrong: {error}") from error
    # A stage's first setting is its length.
    wanted = {name: each for name, each in settings.items() if next(iter(asdict(each).values()))}
    if not wanted:
        raise SetupError("every stage is set to 0, so there is nothing to train")
    return wanted


def _first_network(config: RunConfig, preset: Preset) -> nn.Module:
    if config.start is None:
        return preset.network()
    Network(config.start, config.game)  # Raises if the file is no network for this game.
    kinds = [each.network for each in trainer_of(config.game).PRESETS.values()]
    return restore(config.start, kinds)


def train(config: RunConfig, device: Device, report: Report) -> tuple[Path, dict[str, Metrics]]:
    """Train or resume a run. Return the exported network's path and each stage's last metrics."""
    game, trainer = config.game, trainer_of(config.game)
    preset = trainer.PRESETS[check.one_of("preset", config.preset, trainer.PRESETS)]
    saved = read_checkpoint(config.out, device)
    settings = _settings(config, preset, saved.get("defaults", {}))
    torch.manual_seed(config.seed)
    network = _first_network(config, preset)
    plan = trainer.plan(RunContext(config, network, settings, device, preset.muon))
    recipe = {name: asdict(each) for name, each in settings.items()} | {
        "game": game.name,
        "preset": config.preset,
        "seed": config.seed,
        "start": str(config.start),
        "against": config.against and [config.against, game.rule_set, game.players],
    }
    run = Run(config.out, recipe, plan.learners, device, saved)
    metrics = run.train(plan.stages, config.seed, report)
    path = config.out / f"{GAMES[game.name].roster.network}.onnx"
    if device.rank == 0:
        rule_sets = game.rule_set if config.against else ",".join(game.rule_sets)
        metadata = {"game": game.name, "rule_sets": rule_sets, "play": plan.play}
        save_network(plan.exported, game, path, {**metadata, **plan.metadata}, plan.int8)
        for name, each in plan.search_networks.items():
            save_network(each, game, path.with_stem(name), metadata)
    return path, metrics


def save_network(
    network: nn.Module, game: AnyGame, path: Path, metadata: dict[str, str], int8: bool = False
) -> None:
    """Export a copy, traced on a fresh deal of the game or, for a value network, on zeros."""
    if encode := game.encoders.get(str(network.feature_version)):
        state = game.deal(2, np.random.default_rng(0))
        example, free = torch.from_numpy(encode(game.view(state, state.turn))), ["batch"]
    else:
        example, free = torch.zeros(2, 4, cast(int, network.input_width)), ["batch", "tokens"]
    export(copy.deepcopy(network), example, path, metadata, free, int8)
