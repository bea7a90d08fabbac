"""A training run: its stages in turn, with progress, checkpoints, curves and the exported file."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure

from cardtable.engine.batch import Rng
from cardtable.engine.errors import ModelError, SetupError
from cardtable.training.learner import Learner
from cardtable.training.machine import Machine

CHECKPOINT_SECONDS = 60
Figures = dict[str, float]
Measurements = Iterator[tuple[str, float]]
Report = Callable[[str, int, int, Figures], None]
"""Gets the stage, the work done, the work in all, and the latest figures."""


class Stage(ABC):
    """One way to train, a batch at a time. Its first setting is its work, in hands or rounds."""

    def __init__(self, settings: Any, machine: Machine) -> None:
        self.unit, self.total = next(iter(vars(settings).items()))
        self.batch: int = settings.batch
        self.machine = machine

    @abstractmethod
    def _iteration(self, done: int, rng: Rng) -> Measurements:
        """Plays and learns one batch, and yields each figure as it is measured."""

    def advance(self, done: int, rng: Rng) -> Figures:
        """Does the batch that follows `done`, and returns the mean of each figure."""
        series: dict[str, list[float]] = {}
        for name, value in self._iteration(done, rng):
            series.setdefault(name, []).append(value)
        return {name: float(np.mean(values)) for name, values in series.items()}

    def state_dict(self) -> dict[str, Any]:
        """What a checkpoint needs beside the learners. Buffers are gigabytes, so they refill."""
        return {}

    def load_state_dict(self, saved: dict[str, Any]) -> None:  # noqa: B027
        """Takes up what `state_dict` gave."""


def _same(was: Any, now: Any) -> bool:
    """A setting that the checkpoint's version lacked is no difference."""
    return now | was == now if isinstance(was, dict) and isinstance(now, dict) else was == now


@dataclass
class Run:
    """Started again on the same folder with the same recipe, it goes on from its checkpoint.

    The recipe may gain later stages.
    """

    folder: Path
    recipe: dict[str, Any]
    learners: Mapping[str, Learner]
    machine: Machine

    def __post_init__(self) -> None:
        self.checkpoint = self.folder / "checkpoint.pt"
        self.done: dict[str, int] = {}
        self.history: dict[str, list[tuple[int, Figures]]] = {}

    def train(self, stages: Mapping[str, Stage], seed: int, report: Report) -> dict[str, Figures]:
        """Returns each stage's last figures."""
        leader = self.machine.rank == 0
        if (saved := self.machine.from_first_rank(self._read() if leader else None)) is not None:
            self._resume(stages, saved)
        saved_at = time.monotonic()
        for number, (name, stage) in enumerate(stages.items()):
            while (done := self.done.get(name, 0)) < stage.total:
                # Seeded by its place in the run, a batch is the same whether resumed or not.
                rng = np.random.default_rng([seed, self.machine.rank, number, done])
                torch.manual_seed(int(rng.integers(2**62)))
                figures = stage.advance(done, rng)
                self.done[name] = done = done + stage.batch
                self.history.setdefault(name, []).append((done, figures))
                if not leader:
                    continue
                if done >= stage.total or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                    self._save(stages)
                    self._draw_curves(name, stage.unit)
                    saved_at = time.monotonic()
                report(f"{name} ({stage.unit})", min(done, stage.total), stage.total, figures)
        return {name: points[-1][1] for name, points in self.history.items()}

    def _read(self) -> dict[str, Any] | None:
        self.folder.mkdir(parents=True, exist_ok=True)
        if not self.checkpoint.exists():
            return None
        try:
            return torch.load(self.checkpoint, map_location="cpu")
        except Exception as error:  # torch's errors share no narrower base
            raise ModelError(
                f"{self.checkpoint} is damaged; move it away, or choose another --out"
            ) from error

    def _resume(self, stages: Mapping[str, Stage], saved: dict[str, Any]) -> None:
        differing = [
            key for key, was in saved["recipe"].items() if not _same(was, self.recipe.get(key))
        ]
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
            "recipe": self.recipe,
            "done": self.done,
            "history": self.history,
            "learners": {name: learner.state_dict() for name, learner in self.learners.items()},
            "stages": {name: stage.state_dict() for name, stage in stages.items()},
        }
        torch.save(saved, partial := self.checkpoint.with_suffix(".partial"))
        partial.replace(self.checkpoint)

    def _draw_curves(self, stage: str, unit: str) -> None:
        points = self.history[stage]
        names = list(dict.fromkeys(name for _, figures in points for name in figures))
        figure = Figure(figsize=(3.6 * max(len(names), 1), 2.8), layout="constrained")
        for column, name in enumerate(names, 1):
            axes = figure.add_subplot(1, len(names), column, title=name, xlabel=unit)
            series = np.array([(done, each[name]) for done, each in points if name in each])
            means = [part.mean(0) for part in np.array_split(series, min(len(series), 100))]
            axes.plot(*np.transpose(means))
            axes.locator_params(nbins=4)
        figure.savefig(self.folder / f"{stage}.png")
