"""Joins the model's reading, the class and the teacher's marks into one estimate."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from worker.grading import confidence
from worker.grading.calibration import A_FIFTH, Calibration, Gate
from worker.grading.classmates import class_signals, sample
from worker.grading.items import Answer, Marked, Question
from worker.grading.learning import MOST_LESSONS, Estimates, Lessons, Teacher
from worker.grading.model import Floats
from worker.grading.points import Fit
from worker.grading.readings import Reader
from worker.grading.repeats import repeat_key, without_template

ALONE, IN_CLASS = 0, 1  # the kinds of estimate
OTHER_QUIZ_WEIGHT = 0.1  # as evidence of this quiz's strictness


@dataclass(frozen=True)
class Estimate:
    score: float
    full: float  # the log-odds that full marks would be within a fifth of the teacher's
    zero: float
    example: (
        tuple[Fit, float] | None
    )  # the most similar answer that the teacher marked, and its mark


class Estimator:
    def __init__(
        self,
        reader: Reader,
        calibration: Calibration,
        taught: Sequence[Marked],
        classmates: Iterable[Answer],
    ) -> None:
        self._reader, self._calibration = reader, calibration
        self._classmates: dict[Question, dict[str, str]] = defaultdict(dict)
        for answer in classmates:
            if not answer.unseen and (key := repeat_key(answer)):
                text, known = without_template(answer), self._classmates[answer.question]
                known[key] = min(text, known.get(key, text))
        self.lessons = self._lessons(taught)
        self._teacher = Teacher(self.lessons)
        self.full, self.zero = self._gates()

    def estimate(self, question: Question, fits: Sequence[Fit]) -> list[Estimate]:
        if not fits:
            return []
        learned = self._teacher.estimate(question, fits, self._priors(question, fits))
        signals = _signals(fits, learned)
        full, zero = signals @ self.full.weights, signals @ self.zero.weights
        examples: list[tuple[Fit, float] | None] = [None] * len(fits)
        if learned.nearest is not None:
            lessons = self.lessons[question]
            examples = [(lessons.fits[at], float(lessons.fractions[at])) for at in learned.nearest]
        scores = learned.means[:, IN_CLASS].clip(0, 1)
        return list(map(Estimate, scores.tolist(), full.tolist(), zero.tolist(), examples))

    def signals(self, question: Question, fits: Sequence[Fit]) -> Floats:
        """What confidence rests on. Training fits its weights to these."""
        return _signals(fits, self._teacher.estimate(question, fits, self._priors(question, fits)))

    def class_signals(self, question: Question, fits: Sequence[Fit]) -> Floats:
        texts = self._classmates[question]
        readings = self._reader.read(question, [texts[key] for key in sample(texts)]).values()
        return class_signals(fits, [one.fit for one in readings if one.fit and not one.held])

    def _gates(self) -> tuple[Gate, Gate]:
        lessons = self.lessons.values()
        here = np.concatenate([[], *(one.in_this_quiz for one in lessons)]) > 0
        left_out = [_signals(one.fits, self._teacher.left_out(q)) for q, one in self.lessons.items()]
        marked = np.vstack([np.zeros((0, confidence.SIGNALS)), *left_out])[here]
        fractions = np.concatenate([[], *(one.fractions for one in lessons)])[here]
        marks = here.sum() + OTHER_QUIZ_WEIGHT * min((~here).sum(), 50)
        return (
            confidence.adapted(self._calibration.full, marks, marked, fractions >= 1 - A_FIFTH),
            confidence.adapted(self._calibration.zero, marks, marked, fractions <= A_FIFTH),
        )

    def _priors(self, question: Question, fits: Sequence[Fit]) -> Floats:
        alone = np.array([fit.score for fit in fits])
        shift = self.class_signals(question, fits) @ self._calibration.class_weights
        return np.stack([alone, (alone + shift).clip(0, 1)], 1)

    def _lessons(self, taught: Sequence[Marked]) -> Mapping[Question, Lessons]:
        newest: dict[Question, dict[object, Marked]] = defaultdict(dict)
        for place, marked in enumerate(taught):
            if not marked.answer.unseen and (key := repeat_key(marked.answer)):
                # A student's repeats count once.
                whose = place if marked.student is None else (marked.student, key)
                newest[marked.answer.question][whose] = marked
        lessons = {}
        for question, by_student in newest.items():
            marks = list(by_student.values())[-MOST_LESSONS:]
            texts = [without_template(marked.answer) for marked in marks]
            readings = self._reader.read(question, texts)
            # What a guard holds, the model misreads: its error says nothing about honest answers.
            usable = [
                (marked, fit)
                for marked, text in zip(marks, texts, strict=True)
                if (fit := readings[text].fit) and not readings[text].held
            ]
            if fits := [fit for _, fit in usable]:
                fractions = np.array([marked.fraction for marked, _ in usable])
                here = np.array([marked.in_this_quiz for marked, _ in usable])
                lessons[question] = Lessons(fits, self._priors(question, fits), fractions, here)
        return lessons


def _signals(fits: Sequence[Fit], learned: Estimates) -> Floats:
    return confidence.signals(fits, learned.means[:, ALONE], learned.support)
