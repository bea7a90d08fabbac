"""In a browser, this module offers what `players.network` needs of onnxruntime, through onnx.js."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import onnx_web

from cardtable.engine.batch import Array


def disable_telemetry_events() -> None:
    """Do nothing, since onnxruntime-web has none."""


class SessionOptions:
    """Takes the options of a native session. onnx.js sets the same ones."""

    def add_session_config_entry(self, name: str, value: str) -> None:
        """Ignore an option that is about threads."""


@cache
def _open(path: Path) -> Any:
    """Open a network once for all rule sets, since its memory is never given back."""
    return onnx_web.open(path.read_bytes())


class InferenceSession:
    """Runs a bundled network, whose metadata the build has put in a file beside it."""

    def __init__(self, path: Path, *options: object) -> None:
        self._run = _open(path)
        self._metadata = json.loads(path.with_suffix(".json").read_bytes())

    def get_modelmeta(self) -> Any:
        """Return the file's metadata."""
        return SimpleNamespace(custom_metadata_map=self._metadata)

    def get_inputs(self) -> Any:
        """Describe the only input, which takes batches of any size."""
        return [SimpleNamespace(name="features", shape=["batch"])]

    def run(self, names: None, inputs: Mapping[str, Array]) -> list[Array]:
        """Return all outputs."""
        features = np.ascontiguousarray(inputs["features"]).astype(np.float32, casting="no")
        outputs = []
        for each in self._run(features):
            outputs.append(output := np.empty(tuple(each.shape), np.float32))
            if output.size:
                each.bytes.assign_to(output.reshape(-1).view(np.uint8))
        return outputs
