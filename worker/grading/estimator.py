"""Joins the model's reading, the class and the teacher's marks into one estimate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from worker.grading import confidence
from worker.grading.calibration import Calibration, Gate
from worker.grading.classmates import class_signals, sample
from worker.grading.fits import Fit
from worker.grading.items import Answer, Marked, Question
from worker.grading.learning import MOST_LESSONS, Lessons, Scored, learn
from worker.grading.likeness import Likeness
from worker.grading.model import Floats
from worker.grading.readings import Reader
from worker.grading.repeats import repeat_key, without_template
from worker.grading.suggestions import Scale

OTHER_QUIZ_WEIGHT = 0.1  # as evidence of this quiz's strictness
_CLASS_SCALES = np.array([20, 15])  # bring its signals' weights in line with the measures'


@dataclass(frozen=True)
class Example:
    """An answer that the teacher marked."""

    fit: Fit
    fraction: float
    in_this_quiz: bool


@dataclass(frozen=True)
class Estimate:
    score: float
    signals: Floats
    log_odds: float  # that full marks would be within a fifth of the teacher's
    example: Example | None  # the most similar one
    scale: Scale


class Estimator:
    """Estimates twice. Scores take the class into account; confidence does not, so that
    agreement among students never earns a mark."""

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
        self._sampled: dict[Question, list[Fit]] = {}
        self.examples = dict(examples_of(reader, taught))
        self._likeness = {
            question: Likeness([one.fit for one in some])
            for question, some in self.examples.items()
        }
        alone, in_class = {}, {}
        for question, some in self.examples.items():
            marks = (
                np.array([one.fraction for one in some]),
                np.array([one.in_this_quiz for one in some]),
            )
            alone[question], in_class[question] = (
                Lessons(one.priors, one.measures, one.likeness, *marks)
                for one in self._scored(question, [one.fit for one in some])
            )
        self._alone, self._in_class = learn(alone), learn(in_class)
        self.gate = self._adapted_gate()
        examples = [one for some in self.examples.values() for one in some]
        left_out = np.hstack([[], *(self._in_class.left_out(one).means for one in self.examples)])
        self._scale = Scale(left_out, np.array([one.fraction for one in examples]))

    def estimate(self, question: Question, fits: Sequence[Fit]) -> Iterator[Estimate]:
        if not fits:
            return
        alone, in_class = self._scored(question, fits)
        scores = self._in_class.estimate(question, in_class).means.clip(0, 1)
        signals = confidence.signals(fits, self._alone.estimate(question, alone))
        log_odds = (signals @ self.gate.weights).tolist()
        nearest: list[Example | None] = [None] * len(fits)
        if examples := self.examples.get(question):
            nearest = [examples[at] for at in alone.likeness.argmax(1).tolist()]
        yield from map(Estimate, scores.tolist(), signals, log_odds, nearest, repeat(self._scale))

    def class_signals(self, question: Question, fits: Sequence[Fit]) -> Floats:
        if question not in self._sampled:
            texts = self._classmates[question]
            readings = self._reader.read(question, [texts[key] for key in sample(texts)]).values()
            self._sampled[question] = [one.fit for one in readings if one.fit and not one.held]
        return class_signals(fits, self._sampled[question])

    def _scored(self, question: Question, fits: Sequence[Fit]) -> tuple[Scored, Scored]:
        """Without the class, and with it."""
        scores = np.array([fit.score for fit in fits])
        measures = np.array([fit.features for fit in fits])
        likeness = self._likeness[question](fits) if question in self._likeness else measures[:, :0]
        signals = self.class_signals(question, fits)
        shifted = (scores + signals @ self._calibration.class_weights).clip(0, 1)
        more = np.hstack([measures, signals[:, :2] * _CLASS_SCALES])
        return Scored(scores, measures, likeness), Scored(shifted, more, likeness)

    def _adapted_gate(self) -> Gate:
        examples = [one for some in self.examples.values() for one in some]
        here = np.array([one.in_this_quiz for one in examples], bool)
        fractions = np.array([one.fraction for one in examples])[here]
        left_out = [
            confidence.signals([one.fit for one in some], self._alone.left_out(question))
            for question, some in self.examples.items()
        ]
        marked = np.vstack([np.zeros((0, confidence.SIGNALS)), *left_out])[here]
        marks = here.sum() + OTHER_QUIZ_WEIGHT * min((~here).sum(), 50)
        eligible = np.array([not one.fit.doubt for one in examples], bool)[here]
        return confidence.adapted(self._calibration.gates, marks, marked, fractions, eligible)


def examples_of(
    reader: Reader, taught: Sequence[Marked]
) -> Iterator[tuple[Question, list[Example]]]:
    newest: dict[Question, dict[object, Marked]] = defaultdict(dict)
    for place, marked in enumerate(taught):
        if not marked.answer.unseen and (key := repeat_key(marked.answer)):
            # A student's repeats count once.
            whose = place if marked.student is None else (marked.student, key)
            newest[marked.answer.question][whose] = marked
    for question, by_student in newest.items():
        marks = list(by_student.values())[-MOST_LESSONS:]
        texts = [without_template(marked.answer) for marked in marks]
        readings = reader.read(question, texts)
        # What a guard holds, the model misreads: its error says nothing about other answers.
        examples = [
            Example(fit, marked.fraction, marked.in_this_quiz)
            for marked, text in zip(marks, texts, strict=True)
            if (fit := readings[text].fit) and not readings[text].held
        ]
        if examples:
            yield question, examples
