"""The pretrained models that label training data. They are never shipped."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from export.loop import HAS_BFLOAT16
from export.progress import shown

SENTENCE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCE_MODEL_INT8 = "Xenova/all-MiniLM-L6-v2"
ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


def word_pieces() -> Tokenizer:
    tokenizer = Tokenizer.from_file(hf_hub_download(SENTENCE_MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _session(path: str | Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    return onnxruntime.InferenceSession(path, options)


class SentenceTeacher:
    def __init__(self) -> None:
        self.session = _session(hf_hub_download(SENTENCE_MODEL_INT8, "onnx/model_quantized.onnx"))
        weights = load_file(hf_hub_download(SENTENCE_MODEL, "model.safetensors"))
        self.input_table = weights["embeddings.word_embeddings.weight"]
        self.start, self.end = word_pieces().encode("").ids

    def vectors(self, rows: Sequence[Sequence[int]]) -> Tensor:
        """Token vectors for rows of one length: (rows, length, 384)."""
        ids = np.array([[self.start, *row, self.end] for row in rows])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        return torch.from_numpy(self.session.run(None, inputs)[0][:, 1:-1])


@torch.no_grad()
def entailment(pairs: Sequence[tuple[str, str]]) -> Tensor:
    """Logits of contradiction, entailment and neither, for each (answer, reference)."""
    tokenizer = AutoTokenizer.from_pretrained(ENTAILMENT_MODEL)
    precision = torch.bfloat16 if HAS_BFLOAT16 else torch.float32
    model = AutoModelForSequenceClassification.from_pretrained(ENTAILMENT_MODEL, dtype=precision)
    encoded = tokenizer([answer for answer, _ in pairs], [reference for _, reference in pairs])
    order = torch.tensor([len(ids) for ids in encoded["input_ids"]]).argsort(stable=True)
    logits = torch.zeros(len(pairs), 3)
    for rows in shown(order.split(96), "entailment labels"):
        batch = {"input_ids": [encoded["input_ids"][row] for row in rows]}
        logits[rows] = model(**tokenizer.pad(batch, return_tensors="pt")).logits.float()
    return logits
