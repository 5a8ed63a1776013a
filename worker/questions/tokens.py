"""Words as the tagger and the generator read them, in training and in serving."""

import re
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

Ids = NDArray[np.int64]
TOKEN = re.compile(r"\b(?:[A-Za-z]\.){2,}|'s\b|\w+(?:[-./&]\w+|'(?!s\b)\w+|,\d{3})*\+*|\S")
SHAPES, ENDINGS = 6, 2048


def tokenize(text: str) -> list[str]:
    return TOKEN.findall(text)


class Spelling:
    """Each word as its first and last word piece, its shape, and a hash of its ending."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._known: dict[str, tuple[int, int, int, int]] = {}

    def __call__(self, words: Sequence[str]) -> Ids:
        for word in set(words).difference(self._known):
            pieces = self._tokenizer.encode(word, add_special_tokens=False).ids or [1]
            ending = zlib.crc32(word[-3:].lower().encode()) % ENDINGS
            self._known[word] = pieces[0] or 1, pieces[-1], _shape(word), ending
        return np.array([self._known[word] for word in words], np.int64).reshape(-1, 4)


def padded(rows: Sequence[Ids]) -> Ids:
    batch = np.zeros((len(rows), max(map(len, rows)), *rows[0].shape[1:]), np.int64)
    for place, row in enumerate(rows):
        batch[place, : len(row)] = row
    return batch


def _shape(word: str) -> int:
    kinds = (
        word[0].isdigit(),
        word.isupper(),
        word[0].isupper(),
        "-" in word,
        word.isalpha(),
        True,
    )
    return kinds.index(True)
