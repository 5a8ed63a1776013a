"""Grades marked answers with their marks hidden, as `quizmark grade` would."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from worker.errors import QuizmarkError
from worker.grading.grader import Grader
from worker.grading.items import Decision, Question
from worker.grading.model import Floats
from worker.sheets.entries import Entry, read_entries
from worker.sheets.results import grade_entries


@dataclass(frozen=True)
class Trial:
    """The answers whose marks were hidden, and what the grader made of them."""

    entries: list[Entry]
    decisions: list[Decision]

    @property
    def human(self) -> Floats:
        return np.array([entry.human_score for entry in self.entries], float)

    @property
    def scores(self) -> Floats:
        """NaN where there is no estimate."""
        return np.array([decision.score for decision in self.decisions], float)

    @property
    def automatic(self) -> NDArray[np.bool]:
        return np.array([decision.automatic for decision in self.decisions])

    @classmethod
    def joined(cls, trials: Iterable["Trial"]) -> "Trial":
        pairs = [pair for one in trials for pair in zip(one.entries, one.decisions, strict=True)]
        return cls([entry for entry, _ in pairs], [decision for _, decision in pairs])


def read_marked(path: Path) -> list[Entry]:
    marked = [
        replace(entry, human_score=human, fraction=None)
        for entry in read_entries(path)
        if (human := entry.human_score if entry.fraction is None else entry.fraction) is not None
    ]
    if not marked:
        raise QuizmarkError(f'{path.name} has no human marks. Fill in a "mark" column.')
    return marked


def by_question(entries: Sequence[Entry]) -> list[list[int]]:
    places: dict[Question, list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        places[entry.answer.question].append(place)
    return list(places.values())


def run(grader: Grader, entries: Sequence[Entry], shown: Collection[int]) -> Trial:
    """`shown` are the places of the entries whose marks the grader may learn from."""
    given = [
        replace(e, fraction=e.human_score) if at in shown else e for at, e in enumerate(entries)
    ]
    decisions = grade_entries(grader, given)
    hidden = [at for at in range(len(entries)) if at not in shown]
    if not hidden:
        raise QuizmarkError("Every mark would be shown to the grader. Lower --marks.")
    return Trial([entries[at] for at in hidden], [decisions[at] for at in hidden])


def pick_shown(entries: Sequence[Entry], marks: float, seed: int) -> set[int]:
    """Random places: `marks` of each question, or that share of each if it is below 1."""
    chance = random.Random(seed)
    return {
        place
        for places in by_question(entries)
        for place in chance.sample(places, len(places))[
            : round(marks * len(places) if marks < 1 else marks)
        ]
    }


def with_marks_shown(grader: Grader, entries: Sequence[Entry], marks: float, seed: int) -> Trial:
    return run(grader, entries, pick_shown(entries, marks, seed))
