"""Mends slips of the keyboard before the model reads, since one slip splits a word into pieces."""

import re
from collections.abc import Callable
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from worker.grading.statements import Statement
from worker.grading.words import opposed, stem

_LONG_WORD = re.compile(r"\b[A-Za-z]{4,}\b")


def speller(asked: Statement, in_vocabulary: Callable[[str], bool]) -> Callable[[str], str]:
    """Changes only unknown words, and only into words of the question or its references."""
    meant = sorted({word for word in asked.words if word.isalpha() and len(word) >= 5})

    @cache
    def mended(typed: str) -> str:
        word = typed.lower()
        if in_vocabulary(word):
            return typed
        near = process.extractOne(word, meant, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near and near[1] and _is_typo(word, near[0]) else typed

    return lambda text: _LONG_WORD.sub(lambda word: mended(word[0]), text)


def _is_typo(typed: str, meant: str) -> bool:
    """For words one edit apart. Another letter makes alkene of alkane, and efferent of afferent."""
    exchanged = [{a, b} for a, b in zip(typed, meant, strict=False) if a != b]
    if len(typed) == len(meant) and len(exchanged) == 1:
        # Seperate is a slip, but terms differ in their first and last syllables.
        place = next(at for at, letter in enumerate(typed) if letter != meant[at])
        return exchanged[0] <= set("aeiou") and 2 < place < len(meant) - 3
    if typed == f"{meant}r":  # denser is not dense
        return False
    return typed[0] == meant[0] and not opposed(stem(typed), stem(meant))
