"""What goes into the grader, and what comes out."""

from dataclasses import dataclass
from enum import StrEnum, auto

from worker.grading.reasons import Reason


@dataclass(frozen=True)
class Question:
    """All text here is cleaned. The references are alternatives."""

    text: str
    references: tuple[str, ...]
    template: str = ""


@dataclass(frozen=True)
class Answer:
    question: Question
    text: str
    unseen: Reason | None = None  # why the text is not the whole answer


@dataclass(frozen=True)
class Marked:
    """An answer that has a mark, as a fraction of the maximum."""

    answer: Answer
    fraction: float
    student: int | None = None
    in_this_quiz: bool = True


class Verdict(StrEnum):
    CORRECT = auto()
    PARTIAL = auto()
    CONTRADICTORY = auto()
    OFF_TOPIC = auto()


@dataclass(frozen=True)
class Decision:
    automatic: bool
    score: float | None  # when automatic, the fraction awarded
    reason: Reason
    verdict: Verdict | None = None
    reference: str | None = None
    found: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    confidence: float = 0  # the chance that full marks are within a fifth of the teacher's
    proposed: float | None = None  # for a held answer, the mark that would be given
    risk: float = 0  # the chance that the teacher's mark is more than a fifth from that

    @property
    def suggestion(self) -> float | None:
        return self.score if self.automatic else self.proposed
