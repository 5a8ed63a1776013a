"""Fits confidence and its thresholds, on answers that the scoring model never saw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from export.datasets import Graded
from export.progress import console, shown
from worker.grading import policy
from worker.grading.calibration import A_FIFTH, NEVER, Calibration, Gate
from worker.grading.confidence import SIGNALS, fit_logistic
from worker.grading.estimator import Estimator
from worker.grading.items import Answer, Marked, Question
from worker.grading.model import Floats, Model
from worker.grading.points import Fit
from worker.grading.readings import Reader
from worker.grading.repeats import repeat_key

CLASS_SIZE = 40
# Quizzes to simulate: (questions, teacher's marks for each, rounds).
QUIZZES = ((1, 0, 1), (1, 5, 4), (6, 5, 4), (25, 5, 4), (25, 20, 4))
# Above the promised 95%, since a new course may be stricter than any of these.
PRECISION = 0.965


@dataclass(frozen=True)
class LeftOut:
    model: Model
    answers: Sequence[Graded]


@dataclass(frozen=True)
class Sitting:
    """One question of a simulated quiz: the answers that it is left to the model to decide."""

    dataset: str
    estimator: Estimator
    question: Question
    fits: list[Fit]
    human: Floats


def calibrate(folds: Sequence[LeftOut]) -> Calibration:
    calibration = Calibration()
    readers = [(Reader(fold.model), fold.answers) for fold in folds]
    trials = {
        questions * marks: [
            sitting
            for seed in range(rounds)
            for reader, answers in readers
            for sitting in _sittings(reader, calibration, answers, questions, marks, Random(seed))
        ]
        for questions, marks, rounds in shown(QUIZZES, "calibration")
    }
    calibration.class_weights = _class_weights(trials[0])
    everyone = [sitting for sittings in trials.values() for sitting in sittings]
    signals = np.vstack([one.estimator.signals(one.question, one.fits) for one in everyone])
    human = np.concatenate([one.human for one in everyone])
    for gate, mark in (calibration.full, 1), (calibration.zero, 0):
        gate.weights = fit_logistic(
            signals, abs(human - mark) <= A_FIFTH, np.zeros(SIGNALS), 3
        ).tolist()
    for gate, mark in (calibration.full, 1), (calibration.zero, 0):
        _set_thresholds(gate, mark, trials)
    console.print(calibration)
    return calibration


def _sittings(
    reader: Reader,
    calibration: Calibration,
    answers: Sequence[Graded],
    size: int,
    marks: int,
    chance: Random,
) -> Iterator[Sitting]:
    courses: dict[str, dict[Question, list[Marked]]] = defaultdict(lambda: defaultdict(list))
    for one in chance.sample(answers, len(answers)):
        question = Question(one.question, one.references)
        courses[one.dataset][question].append(Marked(Answer(question, one.answer), one.score))
    for dataset, course in courses.items():
        classes = [marked[:CLASS_SIZE] for marked in course.values()]
        for start in range(0, len(classes), size):
            quiz = classes[start : start + size]
            taught = [one for marked in quiz for one in marked[:marks]]
            everyone = [one.answer for marked in quiz for one in marked]
            estimator = Estimator(reader, calibration, taught, everyone)
            for marked in quiz:
                question = marked[0].answer.question
                repeats = {"", *(repeat_key(one.answer) for one in marked[:marks])}
                rest = [one for one in marked[marks:] if repeat_key(one.answer) not in repeats]
                readings = reader.read(question, [one.answer.text for one in rest])
                left = [
                    (reading.fit, one.fraction)
                    for one in rest
                    if (reading := readings[one.answer.text]).fit
                    and not (reading.held or reading.certain)
                ]
                if left:
                    fits, human = zip(*left, strict=True)
                    yield Sitting(dataset, estimator, question, list(fits), np.array(human))


def _class_weights(sittings: list[Sitting]) -> list[float]:
    signals = np.vstack([one.estimator.class_signals(one.question, one.fits) for one in sittings])
    errors = np.concatenate([one.human - [fit.score for fit in one.fits] for one in sittings])
    datasets = np.array([one.dataset for one in sittings for _ in one.fits])
    for dataset in set(datasets):  # a course's strictness is not the class's doing
        errors[datasets == dataset] -= errors[datasets == dataset].mean()
    return list(np.linalg.lstsq(signals, errors)[0].tolist())


def _set_thresholds(gate: Gate, mark: int, trials: dict[int, list[Sitting]]) -> None:
    gate.marks, gate.thresholds = list(trials), []
    for sittings in trials.values():
        outcomes = defaultdict(list)
        for one in sittings:
            estimates = one.estimator.estimate(one.question, one.fits)
            for fit, estimate, human in zip(one.fits, estimates, one.human, strict=True):
                allowed = (
                    not policy.doubt_of_full(fit, estimate)
                    if mark
                    else policy.may_be_zero(fit, estimate)
                )
                if allowed and not policy.flips_example(fit, estimate):
                    odds = estimate.full if mark else estimate.zero
                    outcomes[one.dataset].append((odds, abs(human - mark) <= A_FIFTH))
        gate.thresholds.append(lowest_safe([np.array(pairs) for pairs in outcomes.values()]))


def lowest_safe(courses: Sequence[Floats]) -> float:
    """The lowest log-odds at which every course keeps the precision.

    Each course is rows of (log-odds, whether the mark was within a fifth).
    """

    def is_safe(threshold: float) -> bool:
        taken = [course[course[:, 0] >= threshold, 1] for course in courses]
        everything = np.concatenate([[], *taken])
        # One miss is forgiven, or a course with a handful of confident answers would veto all.
        kept = all(len(some) - some.sum() <= 1 + (1 - PRECISION) * len(some) for some in taken)
        return kept and len(everything) >= 30 and everything.mean() >= PRECISION

    return next((float(one) for one in np.arange(1, 8, 0.05).round(2) if is_safe(one)), NEVER)
