"""The training loop, which runs the stages in turn and saves checkpoints and curves.

A stage is one training method, and a learner is a network with its optimisers. Under torchrun every
process runs the loop, but only the first (rank 0) reads and writes files.
"""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure

from cardtable.engine.errors import ModelError, SetupError
from cardtable.training.device import Device
from cardtable.training.learner import Learner
from cardtable.training.old_checkpoints import convert
from cardtable.training.stage import Metrics, Stage

_CHECKPOINT = "checkpoint.pt"
CHECKPOINT_SECONDS = 60
CHECKPOINT_FORMAT = 1
"""Raise this when a stored name changes, and convert the older files in `old_checkpoints`."""
Report = Callable[[str, int, int, Metrics], None]
"""A report gets the stage's name, the work done, the work in all, and the latest metrics."""


def _same(was: Any, now: Any) -> bool:
    """Compare two entries of a recipe. A setting that the checkpoint lacks is no difference."""
    return now | was == now if isinstance(was, dict) and isinstance(now, dict) else was == now


def _read(path: Path) -> dict[str, Any]:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        return {}
    try:
        saved: dict[str, Any] = torch.load(path, map_location="cpu")
        if "format" not in saved:
            return convert(saved)
    except Exception as error:  # torch's errors share no narrower base
        raise ModelError(f"{path} is damaged; move it away, or choose another --out") from error
    if saved["format"] != CHECKPOINT_FORMAT:
        raise ModelError(f"{path} is from a newer cardtable; update to resume it")
    return saved


def read_checkpoint(folder: Path, device: Device) -> dict[str, Any]:
    """Return the folder's checkpoint in today's format, on every rank. It is empty for a new run.

    Its `defaults` has the settings that its preset had when the run began, where they have changed.
    """
    saved: dict[str, Any] = device.broadcast(None if device.rank else _read(folder / _CHECKPOINT))
    return saved


@dataclass
class Run:
    """A run that is started again on its folder with the same recipe resumes from its checkpoint.

    The recipe holds the command's options and each stage's settings. It may gain later stages.
    """

    folder: Path
    recipe: dict[str, Any]
    learners: Mapping[str, Learner]
    device: Device
    saved: dict[str, Any]
    """This is what `read_checkpoint` returned."""

    def __post_init__(self) -> None:
        self.checkpoint = self.folder / _CHECKPOINT
        self.done: dict[str, int] = {}
        self.history: dict[str, list[tuple[int, Metrics]]] = {}

    def train(self, stages: Mapping[str, Stage], seed: int, report: Report) -> dict[str, Metrics]:
        """Finish every stage, and return each one's last metrics."""
        leader = self.device.rank == 0
        if self.saved:
            self._resume(stages, self.saved)
        saved_at = time.monotonic()
        for number, (name, stage) in enumerate(stages.items()):
            while (done := self.done.get(name, 0)) < stage.total:
                # Seeded by its place in the run, a batch is the same whether resumed or not.
                rng = np.random.default_rng([seed, self.device.rank, number, done])
                torch.manual_seed(int(rng.integers(2**62)))
                metrics = stage.advance(done, rng)
                self.done[name] = done = done + stage.batch
                self.history.setdefault(name, []).append((done, metrics))
                if not leader:
                    continue
                if done >= stage.total or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                    self._save(stages)
                    self._draw_curves(name, stage.unit)
                    saved_at = time.monotonic()
                report(f"{name} ({stage.unit})", min(done, stage.total), stage.total, metrics)
        return {name: points[-1][1] for name, points in self.history.items()}

    def _resume(self, stages: Mapping[str, Stage], saved: dict[str, Any]) -> None:
        recipe = saved["recipe"]
        differing = [key for key in recipe if not _same(recipe[key], self.recipe.get(key))]
        if differing:
            raise SetupError(
                f"{self.folder} holds a run that differs in {', '.join(differing)}; "
                "repeat its command to resume it, or choose another --out"
            )
        self.done, self.history = saved["done"], saved["history"]
        for name, state in saved["learners"].items():
            self.learners[name].load_state_dict(state)
        for name, state in saved["stages"].items():
            stages[name].load_state_dict(state)

    def _save(self, stages: Mapping[str, Stage]) -> None:
        saved = {
            "format": CHECKPOINT_FORMAT,
            "recipe": self.recipe,
            "defaults": self.saved.get("defaults", {}),
            "done": self.done,
            "history": self.history,
            "learners": {name: learner.state_dict() for name, learner in self.learners.items()},
            "stages": {name: stage.state_dict() for name, stage in stages.items()},
        }
        torch.save(saved, partial := self.checkpoint.with_suffix(".partial"))
        partial.replace(self.checkpoint)

    def _draw_curves(self, stage: str, unit: str) -> None:
        points = self.history[stage]
        names = list(dict.fromkeys(name for _, metrics in points for name in metrics))
        figure = Figure(figsize=(3.6 * max(len(names), 1), 2.8), layout="constrained")
        for column, name in enumerate(names, 1):
            axes = figure.add_subplot(1, len(names), column, title=name, xlabel=unit)
            series = np.array([(done, each[name]) for done, each in points if name in each])
            means = [part.mean(0) for part in np.array_split(series, min(len(series), 100))]
            axes.plot(*np.transpose(means))
            axes.locator_params(nbins=4)
        figure.savefig(self.folder / f"{stage}.png")
