"""Any of the networks as ONNX, with int8 weights."""

import io
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

SMALLEST_QUANTISED = 20_000  # fewer weights are not worth their rounding


def to_onnx(
    network: nn.Module,
    example: Mapping[str, Tensor],
    outputs: Sequence[str],
    metadata: dict[str, str],
) -> bytes:
    """Every axis of the inputs may vary, except those of size 1 in the example."""
    axes = {
        name: {axis: f"{name}_{axis}" for axis, size in enumerate(value.shape) if size > 1}
        for name, value in example.items()
    }
    traced = io.BytesIO()
    # The tracing exporter writes an LSTM as one operator of any length, and no source paths.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            tuple(example.values()),
            traced,  # type: ignore[arg-type]
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes=axes,
            dynamo=False,
            opset_version=17,
        )
    model = onnx.load_from_string(traced.getvalue())
    _store_as_int8(model.graph)
    helper.set_model_props(model, metadata)
    return bytes(model.SerializeToString())


def _store_as_int8(graph: onnx.GraphProto) -> None:
    """Weights only: rounding activations by the batch would let a neighbour change a result."""
    for tensor in list(graph.initializer):
        values, name = numpy_helper.to_array(tensor), tensor.name
        is_matrix = values.ndim > 1 and values.shape[-1] > 1
        if is_matrix and values.dtype == np.float32 and values.size >= SMALLEST_QUANTISED:
            scales = abs(values).max(-1, keepdims=True).clip(1e-8) / 127
            rounded = (values / scales).round().astype(np.int8)
            tensor.CopyFrom(numpy_helper.from_array(rounded, f"{name}.int8"))
            graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
            widened = [f"{name}.float"]
            graph.node.insert(0, helper.make_node("Mul", [*widened, f"{name}.scales"], [name]))
            graph.node.insert(
                0, helper.make_node("Cast", [tensor.name], widened, to=onnx.TensorProto.FLOAT)
            )
