import numpy as np
import onnx
from onnx import helper, numpy_helper


def linear(path, inputs, outputs, bias, batch="n", **saving):
    """Write a network of one layer that ignores its input, as somebody's own .onnx file."""
    weights = [np.zeros((inputs, outputs), np.float32), np.asarray(bias, np.float32)]
    graph = helper.make_graph(
        [helper.make_node("Gemm", ["x", "w", "b"], ["y"])],
        "mine",
        [helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [batch, inputs])],
        [helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, [batch, outputs])],
        [numpy_helper.from_array(each, name) for each, name in zip(weights, "wb", strict=True)],
    )
    onnx.save(
        helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)]),
        path,
        **saving,
    )
    return str(path)
