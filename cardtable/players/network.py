"""This module runs trained networks from .onnx files, and has the players that follow them.

A policy network gives a logit for each move. A file's metadata names the game and rule sets that it
was trained for, and its feature version, which selects the encoder that turns a seat's view into
the network's input.
"""

import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np

from cardtable.engine.batch import Array, Rng, pick
from cardtable.engine.errors import CardtableError, ModelError
from cardtable.engine.game import AnyGame, Encoder, SeatView
from cardtable.paths import MODELS
from cardtable.players.base import Player

_BATCH = 128
"""Larger batches fall out of the cache and run slower."""
_ENCODED_ROWS = 8 * _BATCH
"""The features of so many rows are in memory at a time."""


Session: TypeAlias = Any
"""This stands for onnxruntime's `InferenceSession`."""


@cache
def _runtime() -> Any:
    """Import onnxruntime. That waits for the first network, as the menu needs none."""
    try:
        import onnxruntime
    except ImportError as error:
        advice = ""
        if sys.platform == "win32" and "DLL" in str(error):
            advice = (
                " Install the Microsoft Visual C++ Redistributable from "
                "https://aka.ms/vs/17/release/vc_redist.x64.exe, and start again."
            )
        raise ModelError(f"onnxruntime can't be loaded ({error}).{advice}") from error
    onnxruntime.disable_telemetry_events()  # the Windows build ignores ORT_DISABLE_TELEMETRY
    return onnxruntime


def bundled_path(name: str) -> Path:
    """Return the path of a network that comes with cardtable, given its name without .onnx."""
    return MODELS / f"{name}.onnx"


def open_session(path: Path) -> Session:
    """Open a network on one CPU thread, or raise a ModelError if it is missing or damaged."""
    if not path.is_file():
        raise ModelError(f"the network file {path} is missing")
    options = (onnxruntime := _runtime()).SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # it keeps a plan and a block for each size of batch
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except CardtableError:  # a browser could not fetch it
        raise
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise ModelError(f"the network file {path} is damaged or incomplete: {error}") from error


def _open_checked(
    path: Path, game: str, rule_set: str, versions: Collection[str]
) -> tuple[Session, dict[str, str]]:
    """Open a file whose metadata must fit the game, and return its session and metadata."""
    session = open_session(path)
    metadata: dict[str, str] = session.get_modelmeta().custom_metadata_map
    for key, needed in (("game", game), ("rule_sets", rule_set)):
        if needed not in metadata.get(key, "").split(","):
            made_for = metadata.get(key, "something else").replace(",", " or ")
            raise ModelError(f"the network file {path} is made for {made_for}, not {needed}")
    if (version := metadata.get("feature_version", "none")) not in versions:
        raise ModelError(
            f"the network file {path} has feature version {version}, "
            f"but this cardtable knows only {', '.join(versions)}"
        )
    return session, metadata


def run_session(session: Session, features: Array, outputs: list[str] | None = None) -> list[Array]:
    """Return the named outputs, or all. A file with a fixed batch size gets padded batches."""
    first_input, count = session.get_inputs()[0], len(features)
    if not isinstance(size := first_input.shape[0], int):
        size = _BATCH
    elif missing := -count % size:
        features = np.concatenate([features, features[:1].repeat(missing, 0)])
    starts = range(0, max(count, 1), size)
    parts = [session.run(outputs, {first_input.name: features[at : at + size]}) for at in starts]
    return [np.concatenate(output)[:count] for output in zip(*parts, strict=True)]


class ValueNetwork:
    """Runs a bundled network that values sampled deals. A bad file raises a ModelError."""

    def __init__(self, name: str, game: AnyGame, version: str, width: int) -> None:
        self.session, _ = _open_checked(
            path := bundled_path(name), game.name, game.rule_set, [version]
        )
        if not np.isfinite(self(np.zeros((1, 4, width), np.float32))).all():
            raise ModelError(f"the network file {path} is damaged: its answers aren't numbers")

    def __call__(self, features: Array) -> Array:
        return run_session(self.session, features)[0]


class Network:
    """Runs a game's policy network. A missing, damaged or unfitting file raises a ModelError."""

    def __init__(self, path: Path, game: AnyGame) -> None:
        state = game.deal(1, np.random.default_rng(0))
        self._load(path, game.name, game.rule_set, game.encoders, game.view(state, state.turn))
        known = self.metadata.get("options")
        if known is not None and (unknown := sorted(game.options.keys() - known.split(","))):
            raise ModelError(f"the network file {path} doesn't know the house rule {unknown[0]}")

    def _load(
        self, path: Path, game: str, rule_set: str, encoders: Mapping[str, Encoder], view: SeatView
    ) -> None:
        """Open a file that must be made for that game and rule set, and try it on the view."""
        self.path, (self.session, self.metadata) = (
            path,
            _open_checked(path, game, rule_set, encoders),
        )
        # A bluffer must not be readable, so its file asks for its moves to be sampled.
        self.samples = self.metadata.get("play") == "sample"
        self.encode = encoders[self.metadata["feature_version"]]
        # Tried now, a file that doesn't do what it says fails here and not in mid-match.
        try:
            logits = self.logits(view)
        except Exception as error:
            raise ModelError(f"the network file {path} doesn't fit its game: {error}") from error
        if not np.isfinite(logits[self.undominated(view)]).all():
            raise ModelError(f"the network file {path} is damaged: its answers aren't numbers")

    @classmethod
    def bundled(cls, name: str, game: AnyGame) -> Self:
        """Load a network that comes with cardtable."""
        return cls(bundled_path(name), game)

    def run(self, view: SeatView) -> list[Array]:
        """Return all of the network's outputs. The first holds its logits, as [row, move]."""
        parts = []
        for first in range(0, len(view), _ENCODED_ROWS):
            rows = np.arange(first, min(first + _ENCODED_ROWS, len(view)))
            features = self.encode(view if len(rows) == len(view) else view.take(rows))
            parts.append(run_session(self.session, features))
        return [np.concatenate(output) for output in zip(*parts, strict=True)]

    def undominated(self, view: Any) -> Array:
        """Flag the moves that may be chosen, as [row, move].

        These are the legal ones. A game's subclass leaves out those that exact reasoning rules out.
        """
        return view.legal

    def logits(self, view: SeatView) -> Array:
        """Return logits as [row, move], with minus infinity for illegal and dominated moves."""
        known, logits = self.run(view)[0], np.full(view.legal.shape, -np.inf, np.float32)
        width = known.shape[1]
        if view.legal[:, width:].any():
            raise ModelError("it was trained before some of the moves that these rules allow")
        np.copyto(logits[:, :width], known, where=self.undominated(view)[:, :width])
        return logits


def softmax(logits: Array, axis: int = -1) -> Array:
    """Return the logits as probabilities that add up to 1 along the axis."""
    weights = np.exp(logits - logits.max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)


@dataclass
class Cascade:
    """Rates moves by a small network, and asks a large one wherever the small one is unsure."""

    small: Network
    large: Network
    confidence: float
    """The small network decides alone if it gives its best move at least this probability."""
    samples: bool = False

    def logits(self, view: SeatView) -> Array:
        logits = self.small.logits(view)
        if (unsure := softmax(logits).max(1) < self.confidence).any():
            logits[unsure] = self.large.logits(view.take(unsure))
        return logits


class NetworkPlayer:
    """Makes the move with the highest logit, or samples one if the network's file says so."""

    def __init__(self, network: Network) -> None:
        self.network = network

    def choose(self, view: SeatView, rng: Rng) -> Array:
        return self.select(self.network.logits(view), rng)

    def select(self, logits: Array, rng: Rng) -> Array:
        """Return a move for each row of the network's logits."""
        return pick(softmax(logits), rng) if self.network.samples else logits.argmax(1)


@dataclass(frozen=True)
class CorrectedScript:
    """Makes a script's move, unless its logit lies more than `tolerance` below the network's."""

    script: Player
    network: Network
    tolerance: float

    def choose(self, view: SeatView, rng: Rng) -> Array:
        logits = self.network.logits(view)
        logits[np.arange(len(view)), self.script.choose(view, rng)] += self.tolerance
        return logits.argmax(1)
