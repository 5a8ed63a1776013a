"""Opens ONNX files for the grader, the tagger and the generator, and tunes their process."""

import gc
from importlib.resources import files

import onnxruntime


def open_session(content: bytes) -> tuple[onnxruntime.InferenceSession, dict[str, str]]:
    """A session on one thread, since there is a worker for each core; and the file's metadata."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # shapes differ from batch to batch
    session = onnxruntime.InferenceSession(content, options)
    return session, session.get_modelmeta().custom_metadata_map


def collect_seldom() -> None:
    """Grading makes many objects and hardly a cycle, and a full collection stalls for 0.1 s."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def shipped(name: str) -> bytes:
    return (files("worker") / "models" / f"{name}.onnx").read_bytes()
