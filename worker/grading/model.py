"""The ONNX grader. One file holds the weights, the vocabulary and the calibration."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from worker.errors import QuizmarkError
from worker.grading.calibration import Calibration
from worker.runtime import open_session, shipped

Floats = NDArray[np.floating]
FORMAT = "1"
SHIPPED = ("bilstm", "lstm")
LONGEST_TEXT = 2000  # word pieces: about 1,400 words of prose
LONGEST_QUESTION = 200  # of a longer one only the end is read, and no mark rests on the rest
TOKENS_A_BATCH = 1024
MOST_PADDING = 120  # tokens, which cost as much as another batch


@dataclass(slots=True)
class Match:
    """What the model makes of one answer beside one reference."""

    score: float
    verdicts: Floats  # the probability of each Verdict
    features: Floats  # measures of the whole pair
    vector: Floats  # the answer's meaning
    covered: Floats  # for each piece of the reference, how well the answer has it
    weights: Floats  # and how much that piece matters


class Model:
    def __init__(self, content: bytes, name: str) -> None:
        self._session, stored = open_session(content)
        if stored.get("quizmark_format") != FORMAT:
            raise QuizmarkError(f"{name} is not a grader that this Quizmark's `export` wrote.")
        self.tokenizer = Tokenizer.from_str(stored["tokenizer"])
        if self.tokenizer.get_vocab_size() != int(stored["table_rows"]):
            raise QuizmarkError(f"The vocabulary of {name} does not fit its weights.")
        self.calibration = Calibration.from_json(stored["calibration"])
        self.version = f"{name}-{hashlib.sha256(content).hexdigest()[:12]}"

    @classmethod
    def load(cls, name: str) -> "Model":
        """A shipped model by its name, or a site's own by its path."""
        if name in SHIPPED:
            return cls(shipped(name), name)
        path = Path(name)
        if not path.is_file():
            choices = " or ".join(SHIPPED)
            raise QuizmarkError(f"No model {name}. Choose {choices}, or give an .onnx file's path.")
        try:
            return cls(path.read_bytes(), Path(name).stem)
        except QuizmarkError:
            raise
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise QuizmarkError(f"Cannot load the model {name}: {error}") from error

    def knows(self, word: str) -> bool:
        return self.tokenizer.token_to_id(word) is not None

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        unknown = [self.tokenizer.token_to_id("[UNK]") or 1]
        encoded = self.tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        # Id 0 pads, so a typed "[PAD]" must not count.
        return [list(filter(None, one.ids)) or unknown for one in encoded]

    def match(
        self, question: list[int], reference: list[int], answers: Sequence[list[int]]
    ) -> list[Match]:
        asked = {
            "question": np.array([question[-LONGEST_QUESTION:]]),
            "reference": np.array([reference]),
        }
        matches: dict[int, Match] = {}
        for rows in _batches(answers, len(reference)):
            ids = np.zeros((len(rows), len(answers[rows[-1]])), np.int64)
            for place, row in enumerate(rows):
                ids[place, : len(answers[row])] = answers[row]
            scores, *columns, weights = self._session.run(None, asked | {"answers": ids})
            for row, score, *values in zip(rows, scores.tolist(), *columns, strict=True):
                matches[row] = Match(score, values[0], values[1], values[2], values[3], weights[0])
        return [matches[row] for row in range(len(answers))]


def _batches(answers: Sequence[list[int]], reference_length: int) -> Iterator[list[int]]:
    """Rows of like length, so that little is padded."""
    batch: list[int] = []
    filled = 0
    for row in sorted(range(len(answers)), key=lambda row: len(answers[row])):
        length = len(answers[row])
        tokens = (len(batch) + 1) * max(length, reference_length // 4)
        if batch and (tokens > TOKENS_A_BATCH or len(batch) * length - filled > MOST_PADDING):
            yield batch
            batch, filled = [], 0
        batch.append(row)
        filled += length
    if batch:
        yield batch
