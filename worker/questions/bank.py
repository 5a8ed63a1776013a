"""A question of a bank."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum, auto

from worker.questions.prompts import Bloom

GENERATED = "quizmark-"  # begins the ids of generated questions


class Kind(StrEnum):
    """Moodle's names for its question types."""

    ESSAY = auto()
    SHORTANSWER = auto()
    MULTICHOICE = auto()


@dataclass(frozen=True)
class Question:
    id: str  # stays the same when the question is edited, so that a second import knows it
    question: str
    type: Kind
    bloom: Bloom | None
    phrase: str
    context: str
    reference: str
    passage: str
    source: str
    also_accept: tuple[str, ...] = ()  # of a short answer
    options: tuple[str, ...] = ()  # of a multiple choice, the reference among them


def question_id(text: str) -> str:
    return f"{GENERATED}{hashlib.sha256(text.encode()).hexdigest()[:16]}"
