"""The recipes behind `cardtable train`."""

import copy
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from torch import nn

from cardtable.engine import options as check
from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.players.network import Network
from cardtable.players.roster import NETWORKS, make_player
from cardtable.training import nfsp
from cardtable.training.export import export, restore
from cardtable.training.jass import imitation, ppo
from cardtable.training.jass.critic import Critic
from cardtable.training.jass.network import JassFormer, PublishedJassFormer
from cardtable.training.learner import Learner
from cardtable.training.loveletter.network import Courtier, PublishedNfsp
from cardtable.training.loveletter.tables import varied_tables
from cardtable.training.machine import Machine
from cardtable.training.run import Figures, Report, Run, Stage


@dataclass(frozen=True)
class Preset:
    network: type[nn.Module]
    muon: bool
    stages: dict[str, Any]


# A published batch is 16,384 decisions, which is about 600 hands.
_PUBLISHED_PPO = ppo.Settings(
    hands=380_000,
    warm_up=7_200,
    batch=600,
    epochs=4,
    minibatches=8,
    rate=3e-5,
    critic_rate=1e-4,
    entropy=0.01,
    trace=0.95,
    max_divergence=0.01,
    belief=0.0,
    scripted=0.0,
    usual=0.0,
    expected=0.0,
)
PRESETS = {
    "jass": {
        "default": Preset(
            JassFormer,
            muon=True,
            stages={
                "imitation": imitation.Settings(hands=1_500),
                "ppo": ppo.Settings(
                    hands=680_000, warm_up=4_096, final_rate=0.1, final_entropy=0.018
                ),
                "league": ppo.Settings(
                    hands=160_000, rate=4e-4, critic_rate=4e-4, entropy=0.018, league=0.3
                ),
            },
        ),
        "published": Preset(
            PublishedJassFormer,
            muon=False,
            stages={
                "imitation": imitation.Settings(
                    hands=80_000, teacher=200, epochs=15, rate=3e-4, memory=2_130_000
                ),
                "ppo": _PUBLISHED_PPO,
                "league": replace(_PUBLISHED_PPO, warm_up=0, rate=1.5e-5, league=1.0),
            },
        ),
    },
    "loveletter": {
        "default": Preset(Courtier, muon=True, stages={"nfsp": nfsp.Settings(rounds=2_400_000)}),
        "published": Preset(
            PublishedNfsp,
            muon=False,
            stages={
                "nfsp": nfsp.Settings(
                    rounds=1_000_000,
                    minibatch=256,
                    q_rate=1e-4,
                    policy_rate=5e-5,
                    final_rate=1.0,
                    best_response=0.1,
                    explore=1.0,
                    final_explore=0.05,
                    explore_rounds=150_000,
                    trace=0.0,
                    replay=200_000,
                    reservoir=200_000,
                    recency=0.0,
                )
            },
        ),
    },
}
# Going on from a file: what its trainer had beside the policy is rebuilt first, and gently.
_CONTINUING: dict[str, dict[str, Any]] = {
    "imitation": {"hands": 0},
    "ppo": {"warm_up": 40_000, "rate": 5e-4, "entropy": 0.02},
    "nfsp": {"warm_up": 300_000, "policy_rate": 5e-4},
}


@dataclass(frozen=True)
class Order:
    game: AnyGame
    out: Path
    preset: str = "default"
    seed: int = 0
    start: Path | None = None
    against: str | None = None
    """Train a best response to this player, at the game's own table."""
    changes: Mapping[str, str] = field(default_factory=dict)
    """By "stage.setting"."""


def _settings(order: Order, preset: Preset) -> dict[str, Any]:
    stages = {name: asdict(settings) for name, settings in preset.stages.items()}
    for name, values in stages.items():
        for key, value in _CONTINUING.get(name, {}).items() if order.start else ():
            values[key] = min(values[key], value) if key != "warm_up" else value
    for path, text in order.changes.items():
        stage, _, key = path.partition(".")
        values = stages[check.one_of("stage", stage, stages)]
        values[check.one_of(f"setting of {stage}", key, values)] = text
    settings = {}
    for name, values in stages.items():
        try:
            settings[name] = msgspec.convert(values, type(preset.stages[name]), strict=False)
        except msgspec.ValidationError as error:
            raise SetupError(f"a setting of {name} is wrong: {error}") from error
        for key, value in asdict(settings[name]).items():
            if value < 0 or (
                value == 0 and key in ("batch", "minibatch", "minibatches", "entropy")
            ):
                raise SetupError(f"{name}.{key} can't be {value}")
    wanted = {name: each for name, each in settings.items() if next(iter(asdict(each).values()))}
    if not wanted:
        raise SetupError("every stage is set to 0, so there is nothing to train")
    return wanted


def _first_network(order: Order, preset: Preset) -> nn.Module:
    if order.start is None:
        return preset.network()
    Network(order.start, order.game)
    return restore(order.start, [each.network for each in PRESETS[order.game.name].values()])


def _jass_stages(policy: Learner, critic: Learner, settings: dict[str, Any]) -> dict[str, Stage]:
    return {
        name: imitation.Imitation(policy, each)
        if name == "imitation"
        else ppo.Ppo(policy, critic, each)
        for name, each in settings.items()
    }


def _nfsp_tables(order: Order, version: str) -> list[nfsp.Table]:
    if order.against is None:
        return varied_tables(version)
    game, opponent = order.game, make_player(order.against, order.game)
    return [nfsp.Table(game, game.encoders[version], game.deal, game.payoff, opponent=opponent)]


def _q_network(policy: nn.Module) -> nn.Module:
    return PublishedNfsp(dropout=0.0) if isinstance(policy, PublishedNfsp) else type(policy)()


def train(order: Order, machine: Machine, report: Report) -> tuple[Path, dict[str, Figures]]:
    """Returns the exported network, and each stage's last figures."""
    game = order.game
    preset = PRESETS[game.name][check.one_of("preset", order.preset, PRESETS[game.name])]
    settings = _settings(order, preset)
    torch.manual_seed(order.seed)
    policy = Learner(_first_network(order, preset), machine, preset.muon)
    version = str(policy.network.feature_version)
    metadata = {"game": game.name, "rule_sets": ",".join(game.rule_sets), "play": "best"}
    shipped = policy
    if game.name == "jass":
        if order.against:
            raise SetupError("--against trains a best response, which is for Love Letter only")
        judge = Learner(Critic(), machine, preset.muon)
        stages = _jass_stages(policy, judge, settings)
    else:
        judge = Learner(_q_network(policy.network), machine, preset.muon)
        stages = {"nfsp": nfsp.Nfsp(policy, judge, _nfsp_tables(order, version), settings["nfsp"])}
        if order.against:
            shipped, metadata["rule_sets"] = judge, game.rule_set
        else:
            metadata["play"] = "sample"

    recipe = {name: asdict(each) for name, each in settings.items()} | {
        "game": game.name,
        "preset": order.preset,
        "seed": order.seed,
        "start": str(order.start),
        "against": order.against and [order.against, game.rule_set, game.players],
    }
    run = Run(order.out, recipe, {"policy": policy, "judge": judge}, machine)
    figures = run.train(stages, order.seed, report)
    path = order.out / f"{NETWORKS[game.name]}.onnx"
    if machine.rank == 0:
        save_network(shipped.network, game, path, metadata)
    return path, figures


def save_network(network: nn.Module, game: AnyGame, path: Path, metadata: dict[str, str]) -> None:
    state = game.deal(2, np.random.default_rng(0))
    example = game.encoders[str(network.feature_version)](game.view(state, state.turn))
    export(copy.deepcopy(network), torch.from_numpy(example), path, metadata)
