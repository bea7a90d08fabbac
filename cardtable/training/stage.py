"""The base class of the training stages, and the types of their settings.

A stage is one part of a training run, such as imitation or PPO. Its settings are a frozen
dataclass, whose first field is the stage's length and whose `batch` is the length of one iteration.
msgspec holds the values of `--set` to the bounds of the types below.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from torch import nn

from cardtable.engine.batch import Rng
from cardtable.training.device import Device

_HUGE = 10**9

Work = Annotated[int, Meta(ge=0, le=_HUGE)]
"""An amount of training, such as a number of hands, may be 0."""
Count = Annotated[int, Meta(ge=1, le=_HUGE)]
Weight = Annotated[float, Meta(ge=0, le=_HUGE)]
Positive = Annotated[float, Meta(gt=0, le=_HUGE)]
Share = Annotated[float, Meta(ge=0, le=1)]

Metrics = dict[str, float]
Measurements = Iterator[tuple[str, float]]
"""An iteration yields each metric's name and value, as often as it measures it."""


class Stage(ABC):
    """A stage trains by one method, a batch at a time.

    With `per_rank`, every process under torchrun plays a whole batch, so one iteration counts for
    several. The methods take `done`, the hands or rounds that the stage has behind it.
    """

    def __init__(self, settings: Any, device: Device, per_rank: bool = False) -> None:
        self.unit, self.total = next(iter(vars(settings).items()))
        self.batch: int = settings.batch * (device.ranks if per_rank else 1)
        self.device = device
        self.checkpointed = nn.Module()
        """A stage that keeps a network beside its learners puts it here, to have it saved."""

    @abstractmethod
    def _iteration(self, done: int, rng: Rng) -> Measurements:
        """Play and learn one batch, and yield each metric as it is measured."""

    def advance(self, done: int, rng: Rng) -> Metrics:
        """Train on the batch that follows `done`, and return the mean of each metric."""
        series: dict[str, list[float]] = {}
        for name, value in self._iteration(done, rng):
            series.setdefault(name, []).append(value)
        return {name: float(np.mean(values)) for name, values in series.items()}

    def linear_decay(self, done: int, final_share: float = 0.0) -> float:
        """Return a factor that falls linearly from 1 to `final_share` over the stage."""
        return 1 - done / self.total * (1 - final_share)

    def cosine_decay(self, done: int) -> float:
        """Return a factor that falls from 1 to 0 over the stage, along half a cosine."""
        return (1 + math.cos(math.pi * done / self.total)) / 2

    def state_dict(self) -> dict[str, Any]:
        """Return what a checkpoint needs beside the learners. Buffers are too large, and refill."""
        return self.checkpointed.state_dict()

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        """Restore what `state_dict` returned."""
        self.checkpointed.load_state_dict(saved)
