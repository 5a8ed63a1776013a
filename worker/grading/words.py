"""Text as the words that the guards compare."""

import re
import sys
from functools import lru_cache

from Stemmer import Stemmer

from worker.grading.lexicon import FUNCTION_WORDS, NUMBER_WORDS, OPPOSED_PREFIXES, OPPOSITES

Words = tuple[str, ...]

_WORD = re.compile(
    r"(?:(?<![\w)])-)?(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?![^\W\d])"  # a number, with its sign
    r"|\d+(?:\.\d+)?|[^\W_]+|[<>!]=|[<>=+*/^%°≤≥≠√,;]"
)
# A look-behind comes after the first character, so that a search can skip ahead.
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}\b)")
_NOT = re.compile(
    r"\b(?:(is|are|was|were|do|does|did|has|have|had|could|would|should|must|need)n'?t"
    r"|ca(?:n'?t|nnot)|won'?t|ain't|fail(?:s|ed)? to|unable to|(?:false|untrue) that)\b"
)
_CLITIC = re.compile(r"'(?<=\w')(?:s|re|ll|ve|d|m)\b")
_SENTENCE_END = re.compile(
    r"\s(?:(?<=[^\W\d][^\W\d][.?!]\s)\s*|(?<=[\d)\]][.?!]\s)\s*(?=[A-Z])|(?<=\n))"
)
PAUSES = frozenset(",;")


def words(text: str) -> Words:
    """Lower-case words, numbers in digits, and the signs that carry meaning."""
    text = _CLITIC.sub("", _NOT.sub(r"\1 not", _THOUSANDS.sub("", text.lower())))
    found = _WORD.findall(text)
    return tuple([NUMBER_WORDS.get(word) or sys.intern(word) for word in found])


def sentences(text: str) -> list[str]:
    return [part for part in _SENTENCE_END.split(text) if part.strip()]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer holds its word as state, so threads cannot share one.
    return word if word in FUNCTION_WORDS else str(Stemmer("english", 0).stemWord(word))


_OPPOSED_STEMS: dict[str, set[str]] = {}
for _one, _other in OPPOSITES:
    _OPPOSED_STEMS.setdefault(stem(_one), set()).add(stem(_other))


def is_number(word: str) -> bool:
    return word[-1].isdigit() and not word[0].isalpha()


def content(some: Words) -> Words:
    return tuple(stem(word) for word in some if word not in FUNCTION_WORDS and word not in PAUSES)


def opposed(one: str, other: str) -> bool:
    """Of two stems."""
    return other in opposites(one)


@lru_cache(maxsize=50_000)
def opposites(term: str) -> frozenset[str]:
    """The listed ones, and all that a prefix could make, whether they are words or not."""
    return frozenset(_OPPOSED_STEMS.get(term, ())) | {
        other + term[len(own) :]
        for pair in OPPOSED_PREFIXES
        for own, other in (pair, pair[::-1])
        if term.startswith(own) and len(term) - len(own) >= 3
    }
