"""The recipes behind `cardtable train`."""

import copy
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from torch import nn

from cardtable.engine import options as check
from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.games import GAMES, make_player
from cardtable.players.network import Network
from cardtable.training import nfsp
from cardtable.training.export import export, restore
from cardtable.training.jass import drills, imitation, ppo
from cardtable.training.jass.critic import Critic
from cardtable.training.learner import Learner
from cardtable.training.loveletter import beliefs
from cardtable.training.loveletter.network import Court, Courtier, PublishedNfsp
from cardtable.training.loveletter.tables import varied_tables
from cardtable.training.machine import Machine
from cardtable.training.presets import CONTINUING, PRESETS, STORED_NAMES, Preset
from cardtable.training.run import Figures, Report, Run, Stage

_Learn = Callable[[nn.Module], Learner]


@dataclass(frozen=True)
class Order:
    """What `cardtable train` was asked for."""

    game: AnyGame
    out: Path
    preset: str = "default"
    seed: int = 0
    start: Path | None = None
    against: str | None = None
    """Train a best response to this player, at the game's own table."""
    changes: Mapping[str, str] = field(default_factory=dict)
    """By "stage.setting"."""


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
        for key, value in CONTINUING.get(name, {}).items() if order.start else ():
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
    return restore(order.start, [each.network for each in PRESETS[order.game.name].values()])


@dataclass(frozen=True)
class _Plan:
    learners: dict[str, Learner]
    """By their names in a checkpoint, where the critic or Q network is "judge"."""
    stages: dict[str, Stage]
    shipped: nn.Module
    play: str
    """How the file's player picks its move: "best" or "sample" it."""


def _jass_plan(order: Order, network: nn.Module, settings: dict[str, Any], learn: _Learn) -> _Plan:
    if order.against:
        raise SetupError("--against trains a best response, which is for Love Letter only")
    policy, critic = learn(network), learn(Critic())

    def stage(settings: imitation.Settings | drills.Settings | ppo.Settings) -> Stage:
        if isinstance(settings, imitation.Settings):
            return imitation.Imitation(policy, settings)
        if isinstance(settings, drills.Settings):
            return drills.Drills(policy, settings)
        return ppo.Ppo(policy, critic, settings)

    stages = {name: stage(each) for name, each in settings.items()}
    return _Plan({"policy": policy, "judge": critic}, stages, network, "best")


def _love_letter_plan(
    order: Order, network: nn.Module, settings: dict[str, Any], learn: _Learn
) -> _Plan:
    game, version = order.game, str(network.feature_version)
    if isinstance(network, Court):
        parts = {"policy": network.policy, "judge": Courtier(), "beliefs": network.beliefs}
    else:
        parts = {"policy": network, "judge": PublishedNfsp(dropout=0.0)}
    learners = {name: learn(part) for name, part in parts.items()}
    tables = varied_tables(version)
    if order.against:
        rival = make_player(order.against, game)
        tables = [nfsp.Table(game, game.encoders[version], game.deal, game.payoff, opponent=rival)]
    stages: dict[str, Stage] = {}
    if "nfsp" in settings:
        stages["nfsp"] = nfsp.Nfsp(learners["policy"], learners["judge"], tables, settings["nfsp"])
    if order.against:
        return _Plan(learners, stages, parts["judge"], "best")
    if "beliefs" in settings:
        reader, policy = learners["beliefs"], parts["policy"]
        stages["beliefs"] = beliefs.Supervised(reader, policy, tables, settings["beliefs"])
    return _Plan(learners, stages, network, "sample")


_PLANS = {"jass": _jass_plan, "loveletter": _love_letter_plan}


def train(order: Order, machine: Machine, report: Report) -> tuple[Path, dict[str, Figures]]:
    """Returns the exported network, and each stage's last figures."""
    game = order.game
    preset = PRESETS[game.name][check.one_of("preset", order.preset, PRESETS[game.name])]
    settings = _settings(order, preset)
    torch.manual_seed(order.seed)
    network = _first_network(order, preset)
    plan = _PLANS[game.name](order, network, settings, lambda n: Learner(n, machine, preset.muon))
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
        save_network(plan.shipped, game, path, metadata)
    return path, figures


def save_network(network: nn.Module, game: AnyGame, path: Path, metadata: dict[str, str]) -> None:
    """Exports a copy, traced on a fresh deal of the game."""
    state = game.deal(2, np.random.default_rng(0))
    example = game.encoders[str(network.feature_version)](game.view(state, state.turn))
    export(copy.deepcopy(network), torch.from_numpy(example), path, metadata)
