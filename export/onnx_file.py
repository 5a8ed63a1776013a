"""A trained network as the one ONNX file that the service loads."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from tokenizers import Tokenizer

from export.cache import save
from export.encoder import Encoder
from export.network import Judge, Network, new_checker
from worker.errors import QuizmarkError
from worker.grading.calibration import Calibration
from worker.grading.model import FORMAT

SMALLEST_QUANTISED = 20_000  # the matchers' weights are too few to be worth their rounding


def save_run(network: Network, tokenizer: Tokenizer, calibration: Calibration, run: Path) -> None:
    settings = {"judges": len(network.judges), "tokenizer": tokenizer.to_str()}
    weights = {"weights": network.state_dict(), "uses": network.encoder.uses}
    save(settings | weights | {"calibration": calibration.model_dump_json()}, run / "grader.pt")


def load_run(run: Path) -> tuple[Network, Tokenizer, Calibration]:
    if not (run / "grader.pt").exists():
        raise QuizmarkError(f"{run} holds no finished run. Use `quizmark train` first.")
    saved = torch.load(run / "grader.pt")
    weights = saved["weights"]
    table, both_ways = weights["encoder.table"], any(".reverse." in name for name in weights)
    network = Network(
        Encoder(table.float(), saved["uses"], both_ways),
        new_checker(table.shape[1], both_ways),
        [Judge(both_ways) for _ in range(saved["judges"])],
    )
    network.load_state_dict(weights)
    calibration = Calibration.model_validate_json(saved["calibration"])
    return network.eval(), Tokenizer.from_str(saved["tokenizer"]), calibration


def export_run(run: Path, output: Path) -> None:
    content = as_onnx(*load_run(run))
    try:
        output.write_bytes(content)
    except OSError as error:
        raise QuizmarkError(f"Cannot write {output}: {error.strerror}.") from error


def as_onnx(network: Network, tokenizer: Tokenizer, calibration: Calibration) -> bytes:
    example = tuple(torch.ones(shape, dtype=torch.int64) for shape in ((1, 3), (1, 4), (2, 5)))
    axes = {name: {1: f"{name}_length"} for name in Network.INPUTS}
    axes["answers"][0] = "rows"
    traced = io.BytesIO()
    # The tracing exporter writes an LSTM as one operator of any length, and no source paths.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            example,
            traced,  # type: ignore[arg-type]
            input_names=Network.INPUTS,
            output_names=Network.OUTPUTS,
            dynamic_axes=axes,
            dynamo=False,
            opset_version=17,
        )
    model = onnx.load_from_string(traced.getvalue())
    _store_as_int8(model.graph)
    stored = {
        "quizmark_format": FORMAT,
        "tokenizer": tokenizer.to_str(),
        "table_rows": str(len(network.encoder.table)),
        "calibration": calibration.model_dump_json(),
    }
    helper.set_model_props(model, stored)
    return bytes(model.SerializeToString())


def _store_as_int8(graph: onnx.GraphProto) -> None:
    """Weights only: rounding activations by the batch would let a neighbour change a score."""
    for tensor in list(graph.initializer):
        values, name = numpy_helper.to_array(tensor), tensor.name
        if (
            values.dtype == np.float32
            and values.size >= SMALLEST_QUANTISED
            and min(values.shape[-2:]) > 1 < values.ndim
        ):
            scales = abs(values).max(-1, keepdims=True).clip(1e-8) / 127
            tensor.CopyFrom(
                numpy_helper.from_array((values / scales).round().astype(np.int8), f"{name}.int8")
            )
            graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
            as_float = helper.make_node(
                "Cast", [tensor.name], [f"{name}.float"], to=onnx.TensorProto.FLOAT
            )
            graph.node.insert(
                0, helper.make_node("Mul", [f"{name}.float", f"{name}.scales"], [name])
            )
            graph.node.insert(0, as_float)
