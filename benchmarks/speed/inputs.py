"""Inputs of any size: from a data folder's test files and chapters, or else from the samples."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice, product
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.common import marked
from tests.questions.lesson import LESSON
from worker.grading.items import Answer, Question
from worker.grading.words import sentences


def _made_up() -> Iterator[Answer]:
    lines = [one for one in sentences(LESSON.read_text()) if one.endswith(".")]
    for number, reference in enumerate(lines):
        question = Question(f"What does point {number} of the lesson say?", (reference,))
        for other, cut in product(lines, (3, 5, 7, 9)):
            yield Answer(question, " ".join(reference.split()[:cut] + other.split()[cut:]))


class Inputs:
    def __init__(self, data: Path | None) -> None:
        self.chapters = sorted((data / "material").glob("*.md")) if data else []
        given = (one.answer for one in marked(data, "scientsbank.test_ud")) if data else _made_up()
        self.real = list(dict.fromkeys(given))
        self._given: dict[Question, list[str]] = defaultdict(list)
        for answer in self.real:
            self._given[answer.question].append(answer.text)
        self.questions = list(self._given)[:5]
        self._chance = Random(0)

    def answers(self, question: Question, size: int) -> list[Answer]:
        """All different: real ones, with words of other answers put in."""
        return [Answer(question, text) for text in islice(self._varied(question), size)]

    def slots(self) -> list[dict[str, Any]]:
        return [{"text": one.text, "reference": one.references[0]} for one in self.questions]

    def attempts(self, size: int, first: int = 1) -> list[tuple[int, dict[str, str]]]:
        columns = [self.answers(question, size) for question in self.questions]
        return [
            (student, {one.question.text: one.text for one in row})
            for student, row in zip(count(first), zip(*columns, strict=True))
        ]

    def _varied(self, question: Question) -> Iterator[str]:
        given, seen = self._given[question], set()
        known = " ".join(given).split()
        while True:
            words = self._chance.choice(given).split()
            for word in self._chance.sample(known, 2):
                words.insert(self._chance.randrange(len(words) + 1), word)
            if (text := " ".join(words)) not in seen:
                seen.add(text)
                yield text
