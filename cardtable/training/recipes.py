"""The run behind `cardtable train`: its settings, its first network, and the exported file."""

import copy
from collections.abc import Mapping
from contextlib import suppress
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
from cardtable.training.export import export, restore
from cardtable.training.learner import Learner
from cardtable.training.machine import Machine
from cardtable.training.plans import Order, Preset, trainer_of
from cardtable.training.run import Figures, Report, Run

STORED_NAMES = {
    "lr": "rate",
    "critic_lr": "critic_rate",
    "q_lr": "q_rate",
    "policy_lr": "policy_rate",
    "final_lr_share": "final_rate",
    "entropy_coef": "entropy",
    "final_entropy_coef": "final_entropy",
    "gae_lambda": "trace",
    "min_sample_chance": "routine",
    "clip_coef": "clip",
    "target_kl": "max_divergence",
    "belief_coef": "belief",
    "script_shaping": "usual",
    "convention_shaping": "expected",
    "q_replay_ratio": "q_reuse",
    "policy_replay_ratio": "policy_reuse",
    "anticipatory": "best_response",
    "epsilon": "explore",
    "final_epsilon": "final_explore",
    "epsilon_rounds": "explore_rounds",
    "td_lambda": "trace",
}
"""The older name of a setting: checkpoints store it, and `--set` takes it too."""


def _stored(values: Mapping[str, Any]) -> dict[str, Any]:
    return {STORED_NAMES.get(name, name): value for name, value in values.items()}


def _setting_name(stage: str, typed: str, values: Mapping[str, Any]) -> str:
    by_stored_name = _stored({name: name for name in values})
    with suppress(SetupError):
        return by_stored_name[check.one_of("setting", typed, by_stored_name)]
    return check.one_of(f"setting of {stage}", typed, values)


def _settings(order: Order, preset: Preset) -> dict[str, Any]:
    stages = {name: asdict(settings) for name, settings in preset.stages.items()}
    for name, values in stages.items():
        for key, value in preset.continuing.get(name, {}).items() if order.start else ():
            values[key] = min(values[key], value) if key != "warm_up" else value
    for path, text in order.changes.items():
        stage, _, key = path.partition(".")
        values = stages[check.one_of("stage", stage, stages)]
        values[_setting_name(stage, key, values)] = text
    settings = {}
    for name, values in stages.items():
        try:
            settings[name] = msgspec.convert(values, type(preset.stages[name]), strict=False)
        except msgspec.ValidationError as error:
            raise SetupError(f"a setting of {name} is wrong: {error}") from error
    wanted = {name: each for name, each in settings.items() if next(iter(asdict(each).values()))}
    if not wanted:
        raise SetupError("every stage is set to 0, so there is nothing to train")
    return wanted


def _first_network(order: Order, preset: Preset) -> nn.Module:
    if order.start is None:
        return preset.network()
    Network(order.start, order.game)
    return restore(order.start, [each.network for each in trainer_of(order.game).PRESETS.values()])


def train(order: Order, machine: Machine, report: Report) -> tuple[Path, dict[str, Figures]]:
    """Returns the exported network, and each stage's last figures."""
    game, trainer = order.game, trainer_of(order.game)
    preset = trainer.PRESETS[check.one_of("preset", order.preset, trainer.PRESETS)]
    settings = _settings(order, preset)
    torch.manual_seed(order.seed)
    network = _first_network(order, preset)
    plan = trainer.plan(order, network, settings, lambda n: Learner(n, machine, preset.muon))
    recipe = {name: _stored(asdict(each)) for name, each in settings.items()} | {
        "game": game.name,
        "preset": order.preset,
        "seed": order.seed,
        "start": str(order.start),
        "against": order.against and [order.against, game.rule_set, game.players],
    }
    figures = Run(order.out, recipe, plan.learners, machine).train(plan.stages, order.seed, report)
    path = order.out / f"{GAMES[game.name].roster.network}.onnx"
    if machine.rank == 0:
        rule_sets = game.rule_set if order.against else ",".join(game.rule_sets)
        metadata = {"game": game.name, "rule_sets": rule_sets, "play": plan.play}
        save_network(plan.shipped, game, path, {**metadata, **plan.metadata}, plan.int8)
        for name, each in plan.helpers.items():
            save_network(each, game, path.with_stem(name), metadata)
    return path, figures


def save_network(
    network: nn.Module, game: AnyGame, path: Path, metadata: dict[str, str], int8: bool = False
) -> None:
    """Exports a copy, traced on a fresh deal of the game or, for a value network, on any tokens."""
    if encode := game.encoders.get(str(network.feature_version)):
        state = game.deal(2, np.random.default_rng(0))
        example, free = torch.from_numpy(encode(game.view(state, state.turn))), ["batch"]
    else:
        example, free = torch.zeros(2, 4, cast(int, network.input_width)), ["batch", "tokens"]
    export(copy.deepcopy(network), example, path, metadata, free, int8)
