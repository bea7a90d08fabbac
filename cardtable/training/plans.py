"""What each game's `training/GAME/plan.py` gives to `cardtable train`, and how it is found."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from torch import nn

from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.training.export import restore
from cardtable.training.learner import Learner
from cardtable.training.run import Stage

Learn = Callable[[nn.Module], Learner]
"""Gives a network its optimisers, on the run's machine."""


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


@dataclass(frozen=True)
class Preset:
    """A network, whether Muon optimises it, and each stage's settings in their order."""

    network: type[nn.Module]
    muon: bool
    stages: dict[str, Any]
    continuing: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """With `--from`, by stage: its `warm_up`, and the most that any other setting may be."""


@dataclass(frozen=True)
class Plan:
    """What a run trains, in which stages, and what it exports."""

    learners: dict[str, Learner]
    """By their names in a checkpoint, where the critic or Q network is "judge"."""
    stages: dict[str, Stage]
    shipped: nn.Module
    play: str
    """How the file's player picks its move: "best" or "sample" it."""
    helpers: Mapping[str, nn.Module] = field(default_factory=dict)
    """The networks that search needs, by the names of their files."""
    metadata: Mapping[str, str] = field(default_factory=dict)
    """For a network that knows only some rules: its `rule_sets`, and the `options` it allows."""
    int8: bool = False
    """Whether the file's large matrices are rounded to eight bits."""


class Trainer(Protocol):
    """A game's module `plan`."""

    PRESETS: Mapping[str, Preset]

    def plan(
        self, order: Order, network: nn.Module, settings: dict[str, Any], learn: Learn
    ) -> Plan:
        """`settings` has the stages that are to run, by name."""


def trainer_of(game: AnyGame) -> Trainer:
    """Import the module `plan` from the folder here that is named like the game's own folder."""
    package = f"cardtable.training.{type(game).__module__.split('.')[-2]}"
    try:
        return cast(Trainer, import_module(f"{package}.plan"))
    except ModuleNotFoundError as error:
        if error.name != package:
            raise
        raise SetupError(f"{game.title} has no network to train") from None


def helper(order: Order, name: str, kind: type[nn.Module]) -> nn.Module:
    """One of a plan's `helpers`: that which lies beside the `--from` file, or else a new one."""
    beside = order.start and order.start.with_name(f"{name}.onnx")
    return restore(beside, [kind]) if beside and beside.exists() else kind()


def refuse_a_rival(order: Order) -> None:
    """For the games that have no best response."""
    if order.against:
        raise SetupError("--against trains a best response, which is for Love Letter only")
