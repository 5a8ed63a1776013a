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
from worker.grading.confidence import LEAST_LOG_ODDS, SIGNALS, fit_logistic
from worker.grading.estimator import Estimate, Estimator
from worker.grading.fits import Fit
from worker.grading.items import Answer, Marked, Question
from worker.grading.model import Floats, Model
from worker.grading.readings import Reader
from worker.grading.repeats import repeat_key

CLASS_SIZE = 40
# For each number of teacher's marks, the quizzes to simulate: (questions, marks for each).
QUIZZES = {0: [(1, 0)], 5: [(1, 5)], 30: [(6, 5)], 125: [(25, 5), (60, 5), (25, 20)]}
ROUNDS = 4
# Above the promised 95%, since a new course may be stricter than any of these.
PRECISION = 0.975
# In log-odds. A quiz refits the weights to its own few marks, which makes them less certain.
REFIT_MARGIN = 0.5


@dataclass(frozen=True)
class LeftOut:
    model: Model
    answers: Sequence[Graded]


@dataclass(frozen=True)
class Sitting:
    """One question of a simulated quiz: the answers that it is left to the model to decide."""

    course: str
    fits: Sequence[Fit]
    estimates: list[Estimate]
    class_signals: Floats
    human: Floats


def calibrate(folds: Sequence[LeftOut]) -> Calibration:
    readers = [(Reader(fold.model), fold.answers) for fold in folds]

    def simulated(calibration: Calibration, questions: int, marks: int) -> list[Sitting]:
        return [
            sitting
            for seed in range(ROUNDS if marks else 1)
            for reader, answers in readers
            for sitting in _sittings(reader, calibration, answers, questions, marks, Random(seed))
        ]

    class_weights = _class_weights(simulated(Calibration(), 1, 0))
    calibration = Calibration(class_weights=class_weights, gates=[])
    for marks, quizzes in shown(list(QUIZZES.items()), "calibration"):
        gate = _gate([one for quiz in quizzes for one in simulated(Calibration(), *quiz)], marks)
        # Again, since each quiz now adapts those weights to its own marks.
        trials = (simulated(Calibration(gates=[gate]), *quiz) for quiz in quizzes)
        lowest = max(lowest_safe(_outcomes(sittings)) for sittings in trials)
        gate.threshold = round(lowest + (REFIT_MARGIN if marks else 0), 2)
        calibration.gates.append(gate)
        console.print(f"With {marks} marks, full marks need log-odds of {gate.threshold}.")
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
        courses[f"{one.dataset} {one.fold}"][question].append(
            Marked(Answer(question, one.answer), one.score)
        )
    for name, course in courses.items():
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
                    estimates = list(estimator.estimate(question, fits))
                    signals = estimator.class_signals(question, fits)
                    yield Sitting(name, fits, estimates, signals, np.array(human))


def _class_weights(sittings: list[Sitting]) -> list[float]:
    signals = np.vstack([one.class_signals for one in sittings])
    errors = np.concatenate([one.human - [fit.score for fit in one.fits] for one in sittings])
    courses = np.array([one.course for one in sittings for _ in one.fits])
    for course in set(courses):  # a course's strictness is not the class's doing
        errors[courses == course] -= errors[courses == course].mean()
    return list(np.linalg.lstsq(signals, errors)[0].tolist())


def _gate(sittings: list[Sitting], marks: int) -> Gate:
    signals = np.array([estimate.signals for one in sittings for estimate in one.estimates])
    within = np.concatenate([one.human for one in sittings]) >= 1 - A_FIFTH
    return Gate(marks=marks, weights=fit_logistic(signals, within, np.zeros(SIGNALS), 1).tolist())


def _outcomes(sittings: list[Sitting]) -> list[Floats]:
    """For each course, the answers that only the threshold keeps from full marks."""
    outcomes = defaultdict(list)
    for one in sittings:
        for fit, estimate, human in zip(one.fits, one.estimates, one.human, strict=True):
            if policy.when_confident(fit, estimate, LEAST_LOG_ODDS).automatic:
                outcomes[one.course].append((estimate.log_odds, human >= 1 - A_FIFTH))
    return [np.array(pairs) for pairs in outcomes.values()]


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

    return next(
        (float(one) for one in np.arange(LEAST_LOG_ODDS, 8, 0.05).round(2) if is_safe(one)), NEVER
    )
