"""Exports a torch network to the .onnx file that players load, and restores it for more training.

The file's metadata names the torch class, the arguments that build it (`shape`), and the version of
the features that it reads.
"""

import json
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from cardtable.engine.errors import ModelError

# Old enough for onnxruntime 1.19, which older Macs resolve.
_OPSET = 18
_IR_VERSION = 9
_RENAMED_CLASSES = {
    "Chooser": "RowNetwork",
    "Court": "PolicyWithBeliefs",
    "PlayoutPolicy": "RolloutPolicy",
    "Predictor": "QNetwork",
}
"""Files from before 0.3.0, the bundled ones among them, name their torch class by these keys."""


def _quantise(graph: onnx.GraphProto, width: int) -> None:
    """Store each matrix of at least `width` squared as int8, which quarters the file.

    Each row has a scale. The graph turns them back into floats, which onnxruntime does once, when
    it loads the file.
    """
    for tensor in [each for each in graph.initializer if np.prod(each.dims) >= width**2]:
        name, weights = tensor.name, onnx.numpy_helper.to_array(tensor)
        scale = np.abs(weights).max(1, keepdims=True).clip(1e-12) / 127
        rounded = np.rint(weights / scale).astype(np.int8)
        tensor.CopyFrom(onnx.numpy_helper.from_array(rounded, f"{name}.int8"))
        graph.initializer.append(onnx.numpy_helper.from_array(scale, f"{name}.scale"))
        node, as_floats = onnx.helper.make_node, f"{name}.rounded"
        graph.node.insert(0, node("Mul", [as_floats, f"{name}.scale"], [name]))
        graph.node.insert(0, node("Cast", [tensor.name], [as_floats], to=onnx.TensorProto.FLOAT))


def export(
    network: nn.Module,
    example: Tensor,
    path: Path,
    metadata: dict[str, str],
    free: Sequence[str] = ("batch",),
    int8: bool = False,
) -> None:
    """Write the network as ONNX, traced on `example`, with its weights under their own names.

    `free` names the input's first axes, which may have any size.
    """
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.cpu().eval(),
            (example,),
            input_names=["features"],
            dynamic_shapes=(dict(enumerate(map(torch.export.Dim, free))),),
            opset_version=_OPSET,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    model.ir_version = _IR_VERSION
    # The exporter notes stack traces, with this device's paths, on everything.
    graph = model.graph
    tensors = [*graph.value_info, *graph.input, *graph.output, *graph.initializer]
    for part in (graph, *graph.node, *tensors):
        del part.metadata_props[:]
    if int8:
        _quantise(graph, cast(dict[str, int], network.shape)["width"])
    described = {"network": type(network).__name__, "shape": json.dumps(network.shape)}
    versioned = {"feature_version": str(network.feature_version)}
    onnx.helper.set_model_props(model, metadata | described | versioned)
    onnx.save(model, partial := path.with_suffix(".partial"), format="protobuf")
    partial.replace(path)


def restore(path: Path, kinds: list[type[nn.Module]]) -> nn.Module:
    """Return the torch network that a file was exported from. It must be one of `kinds`."""
    model = onnx.load(path, format="protobuf")
    metadata = {entry.key: entry.value for entry in model.metadata_props}
    name = metadata.get("network", "")
    kind = {each.__name__: each for each in kinds}.get(_RENAMED_CLASSES.get(name, name))
    if kind is None:
        raise ModelError(f"{path} was not made by `cardtable train`, so it can't be trained on")
    network = kind(**json.loads(metadata["shape"]))
    weights = {each.name: onnx.numpy_helper.to_array(each) for each in model.graph.initializer}
    for name in [each.removesuffix(".int8") for each in weights if each.endswith(".int8")]:
        weights[name] = weights[f"{name}.int8"] * weights[f"{name}.scale"]
    network.load_state_dict({name: torch.tensor(weights[name]) for name in network.state_dict()})
    return network
