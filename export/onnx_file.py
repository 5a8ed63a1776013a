"""A trained network as the one ONNX file that the service loads."""

from pathlib import Path

import torch
from tokenizers import Tokenizer

from export.cache import save
from export.encoder import Encoder
from export.network import Judge, Network, new_checker
from export.onnx_graph import to_onnx
from worker.errors import QuizmarkError
from worker.grading.calibration import Calibration
from worker.grading.model import FORMAT


def save_run(network: Network, tokenizer: Tokenizer, calibration: Calibration, run: Path) -> None:
    settings = {"judges": len(network.judges), "tokenizer": tokenizer.to_str()}
    weights = {"weights": network.state_dict(), "uses": network.encoder.uses}
    save(settings | weights | {"calibration": calibration.as_json()}, run / "grader.pt")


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
    calibration = Calibration.from_json(saved["calibration"])
    return network.eval(), Tokenizer.from_str(saved["tokenizer"]), calibration


def as_onnx(network: Network, tokenizer: Tokenizer, calibration: Calibration) -> bytes:
    ids = (torch.ones(shape, dtype=torch.int64) for shape in ((1, 3), (1, 4), (2, 5)))
    stored = {
        "quizmark_format": FORMAT,
        "tokenizer": tokenizer.to_str(),
        "table_rows": str(len(network.encoder.table)),
        "calibration": calibration.as_json(),
    }
    return to_onnx(network, dict(zip(Network.INPUTS, ids, strict=True)), Network.OUTPUTS, stored)
