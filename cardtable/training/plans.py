"""The interface between `cardtable train` and each game's module `training/GAME/plan.py`.

That module lists the game's presets, and turns the chosen one into a plan: the networks to train,
the stages that train them in turn, and what to export.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from torch import nn

from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.training.device import Device
from cardtable.training.export import restore
from cardtable.training.learner import Learner
from cardtable.training.stage import Stage


@dataclass(frozen=True)
class RunConfig:
    """These are the options that `cardtable train` was given. `start` is the `--from` file."""

    game: AnyGame
    out: Path
    preset: str = "default"
    seed: int = 0
    start: Path | None = None
    against: str | None = None
    """If a player is named, a best response to it is trained, under the rules of `game`."""
    overrides: Mapping[str, str] = field(default_factory=dict)
    """The values of `--set` are keyed by "stage.setting"."""


@dataclass(frozen=True)
class Preset:
    """A preset names a network class, whether Muon optimises it, and its stages' settings."""

    network: type[nn.Module]
    muon: bool
    stages: dict[str, Any]
    continuing: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """With `--from`, this gives a stage its `warm_up`, and an upper limit for other settings."""


@dataclass(frozen=True)
class RunContext:
    """A game's `plan` function builds its plan from this."""

    config: RunConfig
    network: nn.Module
    """The network to train is new, or restored from the `--from` file."""
    settings: dict[str, Any]
    """These are the settings of the stages that are to run, by the stages' names."""
    device: Device
    muon: bool

    def learner(self, network: nn.Module) -> Learner:
        """Return the network with the preset's optimisers, on the run's device."""
        return Learner(network, self.device, self.muon)

    def search_network(self, name: str, kind: type[nn.Module]) -> nn.Module:
        """Restore the network of this name from beside the `--from` file, or else make one."""
        beside = self.config.start and self.config.start.with_name(f"{name}.onnx")
        return restore(beside, [kind]) if beside and beside.exists() else kind()

    def refuse_against(self) -> None:
        """Raise if `--against` was given, for the games that can't train a best response."""
        if self.config.against:
            raise SetupError("--against trains a best response, which is for Love Letter only")


@dataclass(frozen=True)
class Plan:
    """A plan says what a run trains, in which stages, and what it exports."""

    learners: dict[str, Learner]
    """A checkpoint stores the learners under these names."""
    stages: Mapping[str, Stage]
    exported: nn.Module
    play: str
    """The file's player takes the "best" move, or must "sample" one."""
    search_networks: Mapping[str, nn.Module] = field(default_factory=dict)
    """The small networks that search needs are exported too, under these file names."""
    metadata: Mapping[str, str] = field(default_factory=dict)
    """A network that knows only some rules lists its `rule_sets` and allowed `options` here."""
    int8: bool = False
    """If this is set, the file's large matrices are rounded to eight bits."""


class Trainer(Protocol):
    """Each game's module `plan` has this form."""

    PRESETS: Mapping[str, Preset]

    def plan(self, context: RunContext) -> Plan:
        """Build the learners, and the stages that `context.settings` names."""


def trainer_of(game: AnyGame) -> Trainer:
    """Import the module `plan` from the folder here that is named like the game's own folder."""
    package = f"cardtable.training.{type(game).__module__.split('.')[-2]}"
    try:
        return cast(Trainer, import_module(f"{package}.plan"))
    except ModuleNotFoundError as error:
        if error.name != package:
            raise
        raise SetupError(f"{game.title} has no network to train") from None
