"""Text as the words that the guards compare."""

import re
from functools import lru_cache

import snowballstemmer

from worker.grading.lexicon import FUNCTION_WORDS, NUMBER_WORDS, OPPOSED_PREFIXES, OPPOSITES

Words = tuple[str, ...]

_WORD = re.compile(
    r"(?:(?<![\w)])-)?(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?![^\W\d])"  # a number, with its sign
    r"|\d+(?:\.\d+)?|[^\W_]+|[<>!]=|[<>=+*/^%°≤≥≠√,;]"
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_NOT = re.compile(
    r"\b(?:(is|are|was|were|do|does|did|has|have|had|could|would|should|must|need)n'?t"
    r"|ca(?:n'?t|nnot)|won'?t|ain't|fail(?:s|ed)? to|unable to|(?:false|untrue) that)\b"
)
_CLITIC = re.compile(r"(?<=\w)'(?:s|re|ll|ve|d|m)\b")
_SENTENCE_END = re.compile(r"(?<=[^\W\d][^\W\d][.?!])\s+|(?<=[\d)\]][.?!])\s+(?=[A-Z])|\n")
PAUSES = frozenset(",;")


def words(text: str) -> Words:
    """Lower-case words, numbers in digits, and the signs that carry meaning."""
    text = _CLITIC.sub("", _NOT.sub(r"\1 not", _THOUSANDS.sub("", text.lower())))
    return tuple(NUMBER_WORDS.get(word, word) for word in _WORD.findall(text))


def sentences(text: str) -> list[str]:
    return [part for part in _SENTENCE_END.split(text) if part.strip()]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer holds its word as state, so threads cannot share one.
    return (
        word if word in FUNCTION_WORDS else str(snowballstemmer.stemmer("english").stemWord(word))
    )


_OPPOSED_STEMS = frozenset((stem(one), stem(other)) for one, other in OPPOSITES)


def is_number(word: str) -> bool:
    return word[-1].isdigit() and not word[0].isalpha()


def content(some: Words) -> Words:
    return tuple(stem(word) for word in some if word not in FUNCTION_WORDS and word not in PAUSES)


def opposed(one: str, other: str) -> bool:
    """Of two stems."""
    if (one, other) in _OPPOSED_STEMS:
        return True
    return one[-3:] == other[-3:] and any(
        first.startswith(a) and second.startswith(b) and first[len(a) :] == second[len(b) :]
        for a, b in OPPOSED_PREFIXES
        for first, second in ((one, other), (other, one))
        if len(first) - len(a) >= 3
    )
