"""A training run of the tagger or the generator. Both start from the grader's table of words."""

from pathlib import Path

from export.distil import labels
from export.questions.generator_training import train_generator
from export.questions.tagger_training import train_tagger
from export.teachers import word_pieces


def train_model(data: Path, run: Path, name: str, seed: int) -> dict[str, bytes]:
    """Each ONNX file, by what its name ends in."""
    start = data, labels(data, run)["table"], word_pieces(), seed, run / name
    if name == "tagger":
        return {"": train_tagger(*start)}
    encoder, step = train_generator(*start).as_onnx()
    return {"": encoder, "-step": step}
