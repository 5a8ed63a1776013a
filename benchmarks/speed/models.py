"""The grader and the generator beside transformers, on one core."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx.utils import Extractor
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.measures import Row, one_core, seconds
from export.teachers import SENTENCE_MODEL, SENTENCE_MODEL_INT8, word_pieces
from worker.grading.grader import Grader
from worker.grading.model import Model
from worker.grading.repeats import normal_form
from worker.grading.statements import statement
from worker.questions.generator import Generator
from worker.questions.prompts import Prompt
from worker.runtime import collect_seldom, open_session, shipped

BATCH, BEAMS, PROMPTS, ROUNDS = 32, 3, 48, 3
ANSWER_VECTORS = "/encoder_2/Add_output_0"  # the encoder's third use, after question and reference
FLAN = "google/flan-t5-small"


def grading(inputs: Inputs) -> Iterator[Row]:
    torch.set_num_threads(1)
    texts, model = [answer.text for answer in inputs.real], Model.load("bilstm")
    minilm, encoder = _minilm(), _encoder(model)
    library = SentenceTransformer(SENTENCE_MODEL, device="cpu")
    collect_seldom()  # as the command and the worker do
    runs: list[tuple[int, Callable[[], object]]] = [
        (len(texts), lambda: _afresh(model).grade(inputs.real)),
        (len(texts), partial(minilm, texts)),
        (len(texts), partial(encoder, texts)),
        (len(texts[::4]), partial(library.encode, texts[::4])),
    ]
    with one_core():  # in turns, so that a slow spell of the machine meets them all
        rates = [[count / seconds(run) for count, run in runs] for _ in range(ROUNDS)]
    ours, peer, alone, slow = np.median(rates, 0).tolist()
    for work, rate, other, least in [
        ("Text to decided marks, against MiniLM in ONNX int8", ours, peer, 5),
        ("The same, against sentence-transformers", ours, slow, 30),
        ("The encoder alone, against MiniLM in ONNX int8", alone, peer, 15),
    ]:
        yield Row(work, rate / other, "×", f"{rate:,.0f} and {other:,.0f} answers/s", least)


def decoding(inputs: Inputs) -> Iterator[Row]:
    torch.set_num_threads(1)
    prompts = [
        Prompt(0, max(a.text.split(), key=len), "", a.text) for a in inputs.real[::25][:PROMPTS]
    ]
    generator = Generator(shipped("generator"), shipped("generator-step"))
    tokenizer, flan = (
        AutoTokenizer.from_pretrained(FLAN),
        AutoModelForSeq2SeqLM.from_pretrained(FLAN),
    )
    asked = [f'Write a question whose answer is "{p.phrase}": {p.sentence}' for p in prompts]

    def peer() -> None:
        batch = tokenizer(asked, padding=True, return_tensors="pt")
        flan.generate(**batch, num_beams=BEAMS, max_new_tokens=60, early_stopping=True)

    with one_core():
        ours = PROMPTS / seconds(lambda: generator.word(prompts, BEAMS), best_of=2)
        theirs = PROMPTS / seconds(peer)
    detail = f"{ours:,.0f} and {theirs:.1f} questions/s"
    yield Row("Question decoding, against flan-t5-small", ours / theirs, "×", detail, 20)


def _afresh(model: Model) -> Grader:
    """One that has seen none of the answers."""
    statement.cache_clear()
    normal_form.cache_clear()
    return Grader(model)


def _by_length(rows: Sequence[list[int]]) -> Iterator[np.ndarray]:
    rows = sorted(rows, key=len)
    for start in range(0, len(rows), BATCH):
        some = rows[start : start + BATCH]
        yield np.array([row + [0] * (len(some[-1]) - len(row)) for row in some])


def _minilm() -> Callable[[list[str]], None]:
    weights = Path(hf_hub_download(SENTENCE_MODEL_INT8, "onnx/model_quantized.onnx"))
    session, tokenizer = open_session(weights.read_bytes())[0], word_pieces()

    def cosines(texts: list[str]) -> None:
        for ids in _by_length([one.ids for one in tokenizer.encode_batch_fast(texts)]):
            given = {"input_ids": ids, "attention_mask": ids.clip(0, 1), "token_type_ids": ids * 0}
            vectors = (session.run(None, given)[0] * ids.clip(0, 1)[..., None]).sum(1)
            _ = vectors @ vectors[0] / np.linalg.norm(vectors, axis=1)

    return cosines


def _encoder(model: Model) -> Callable[[list[str]], None]:
    whole = onnx.shape_inference.infer_shapes(onnx.load_from_string(shipped("bilstm")))
    part = Extractor(whole).extract_model(["answers"], [ANSWER_VECTORS])
    session = open_session(part.SerializeToString())[0]

    def encode(texts: list[str]) -> None:
        for ids in _by_length(model.pieces(texts)):
            session.run(None, {"answers": ids})

    return encode
