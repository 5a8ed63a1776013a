"""A text as the guards read it. Each view is worked out once."""

import re
from functools import cached_property, lru_cache
from itertools import filterfalse, groupby

from worker.grading.lexicon import FILLERS, FUNCTION_WORDS, NEGATIONS
from worker.grading.words import PAUSES, Words, is_number, sentences, stem, words

_ALTERNATIVE = re.compile(r"[,;] or |;| or (?=(?:it|they|the|maybe|else|perhaps) )", re.IGNORECASE)
_SYMBOL = re.compile(r"(?<![A-Za-z])(?:[A-Z][A-Za-z]|[a-z][A-Z])(?![A-Za-z])|(?<=\d )[a-z]{2}\b")
_OPERATOR = re.compile(r"[+*^<>=|~#\[\]{}]|&&|--|!(?=[=\w(])|(?<=\w)[&!](?=\W*[=(])|&(?=\w)")
_IDLE = PAUSES | FILLERS
_JOINS = PAUSES | {"and", "or"}
_VERBS = frozenset("is are was were has have do does will can".split())


class Wording:
    """The least that is needed of a text. Long answers keep one for each of their sentences."""

    __slots__ = ("terms", "text", "words")

    def __init__(self, text: str) -> None:
        self.text, self.words = text, words(text)
        # The stems that carry facts, in order. Every negation is "not".
        self.terms: Words = tuple(
            [
                "not" if word in NEGATIONS else stem(word)
                for word, before in zip(self.words, ("", *self.words), strict=False)
                if word not in _IDLE or (word in ("a", "i") and _is_label(word, before, text))
            ]
        )


class Statement(Wording):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.known = frozenset(self.terms)
        self.topics = self.known - FUNCTION_WORDS
        self.numbers = frozenset(filter(is_number, filterfalse(str.isalpha, self.known)))
        self.glue = sum(map(FUNCTION_WORDS.__contains__, self.words)) / max(len(self.words), 1)

    @cached_property
    def sentences(self) -> tuple[Wording, ...]:
        parts = [side for part in sentences(self.text) for side in _ALTERNATIVE.split(part)]
        return tuple(map(Wording, parts)) if len(parts) > 1 else ()

    @cached_property
    def symbols(self) -> set[str]:
        return set(_SYMBOL.findall(self.text))

    @cached_property
    def operators(self) -> list[str]:
        return _OPERATOR.findall(self.text)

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
    return bool(before) and f"{before} {word.upper()}" in text[:1].lower() + text[1:]


@lru_cache(maxsize=2048)
def statement(text: str) -> Statement:
    return Statement(text)
