"""What the generator is given."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto

import numpy as np
from pydantic import BaseModel

from worker.questions.tokens import Ids, Spelling, tokenize

LONGEST_SENTENCE = 40
PAD, UNKNOWN, START, END = range(4)


class Bloom(StrEnum):
    REMEMBER = auto()
    UNDERSTAND = auto()
    APPLY = auto()
    ANALYZE = auto()
    EVALUATE = auto()
    CREATE = auto()


class Variation(BaseModel, frozen=True):
    """One way of asking, which the generator knows by its place in the model's list."""

    level: Bloom
    suits: str  # the kind of statement
    with_context: bool


class Part(IntEnum):
    PHRASE = 1
    PLURAL_PHRASE = auto()
    CONTEXT = auto()
    SENTENCE = auto()
    PHRASE_IN_SENTENCE = auto()


@dataclass(frozen=True)
class Prompt:
    variation: int
    phrase: str
    context: str
    sentence: str
    plural: bool = False


def source_of(prompt: Prompt, spelling: Spelling) -> tuple[list[str], Ids]:
    """The words that can be copied, in lower case; and for each, its spelling and its Part."""
    phrase = tokenize(prompt.phrase)[:LONGEST_SENTENCE]
    context, sentence = tokenize(prompt.context), tokenize(prompt.sentence)
    wanted, lower = [word.lower() for word in phrase], [word.lower() for word in sentence]
    at = next((i for i in range(len(lower)) if lower[i : i + len(wanted)] == wanted), None)
    parts = np.full(len(sentence), Part.SENTENCE)
    if at is not None:
        parts[at : at + len(phrase)] = Part.PHRASE_IN_SENTENCE
    start = max(0, min((at or 0) - LONGEST_SENTENCE // 2, len(sentence) - LONGEST_SENTENCE))
    window = slice(start, start + LONGEST_SENTENCE)
    words = [*phrase, *context, *sentence[window]]
    own = Part.PLURAL_PHRASE if prompt.plural else Part.PHRASE
    parts = np.array([*[own] * len(phrase), *[Part.CONTEXT] * len(context), *parts[window]], int)
    return [word.lower() for word in words], np.column_stack([spelling(words), parts])
