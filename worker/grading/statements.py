"""A text as the guards read it. Each view is worked out once."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from worker.grading.lexicon import FILLERS, FUNCTION_WORDS, NEGATIONS
from worker.grading.words import PAUSES, Words, sentences, stem, words

_ALTERNATIVE = re.compile(r"[,;] or |;| or (?=(?:it|they|the|maybe|else|perhaps) )", re.IGNORECASE)
_JOINS = PAUSES | {"and", "or"}
_VERBS = frozenset("is are was were has have do does will can".split())


@dataclass(frozen=True)
class Statement:
    text: str

    @cached_property
    def words(self) -> Words:
        return words(self.text)

    @cached_property
    def terms(self) -> Words:
        """The stems that carry facts, in order. Every negation is "not"."""
        return tuple(
            "not" if word in NEGATIONS else stem(word)
            for word, before in zip(self.words, ("", *self.words), strict=False)
            if word not in PAUSES and (word not in FILLERS or _is_label(word, before, self.text))
        )

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset(self.terms)

    @cached_property
    def topics(self) -> frozenset[str]:
        return self.known - FUNCTION_WORDS

    @cached_property
    def sentences(self) -> tuple["Statement", ...]:
        parts = [side for part in sentences(self.text) for side in _ALTERNATIVE.split(part)]
        return tuple(map(Statement, parts)) if len(parts) > 1 else ()

    @cached_property
    def is_list(self) -> bool:
        """Short items joined by commas, "and" or "or", perhaps after a lead-in."""
        items = [
            list(item) for is_join, item in groupby(self.words, _JOINS.__contains__) if not is_join
        ]
        short = [len(item) <= 3 and _VERBS.isdisjoint(item) for item in items]
        return len(items) > 1 and all(short[len(items) > 2 :]) and len(items[0]) <= 6


def _is_label(word: str, before: str, text: str) -> bool:
    """The A of "vitamin A" and the I of "type I"."""
    return (
        word in ("a", "i")
        and bool(before)
        and f"{before} {word.upper()}" in text[:1].lower() + text[1:]
    )


@lru_cache(maxsize=4096)
def statement(text: str) -> Statement:
    return Statement(text)
