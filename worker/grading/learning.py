"""Learns from a teacher's marks at once: a Gaussian process on the model's errors.

An error is the teacher's strictness, which is linear in the model's measures and shared by all
questions, plus a part that similar answers to one question share.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from worker.grading.items import Question
from worker.grading.likeness import Likeness
from worker.grading.model import Floats
from worker.grading.points import Fit

MOST_LESSONS = 200  # of one question: the cost is cubic
NOISE = 0.12
# Prior spreads, in units of a typical error: of the marks for wrong and for right answers, and of
# the weight of each measure.
WRONG_SPREAD, RIGHT_SPREAD, MEASURE_SPREAD = 0.8, 0.35, 0.05
# The share of strictness that is the course's; the rest is one quiz's own.
OF_COURSE = 0.6
ROWS_AT_ONCE = 1000


@dataclass(frozen=True)
class Lessons:
    """One question's marked answers."""

    fits: Sequence[Fit]
    priors: Floats  # (answers, kinds): each kind of estimate is improved in the same way
    fractions: Floats
    in_this_quiz: np.ndarray


@dataclass(frozen=True)
class Estimates:
    means: Floats  # (answers, kinds)
    support: Floats  # from 0 to 1: how much the question's marks say about each answer
    nearest: np.ndarray | None  # for each answer, its most similar lesson


class _Solved:
    def __init__(self, lessons: Lessons) -> None:
        self.lessons = lessons
        self.likeness = Likeness(lessons.fits)
        self.inverse = np.linalg.inv(
            self.likeness(lessons.fits) + NOISE * np.eye(len(lessons.fits))
        )
        self.errors = lessons.fractions[:, None] - lessons.priors
        self.basis = _basis(lessons.fits, lessons.in_this_quiz)
        self.weighted = self.inverse @ self.basis


class Teacher:
    def __init__(self, lessons: Mapping[Question, Lessons]) -> None:
        self._solved = {question: _Solved(some) for question, some in lessons.items()}
        if lessons:
            parts = self._solved.values()
            gram = np.sum([one.basis.T @ one.weighted for one in parts], 0)
            self._spread = np.linalg.inv(gram + np.eye(len(gram)))
            self._strictness = self._spread @ np.sum(
                [one.weighted.T @ one.errors for one in parts], 0
            )

    def estimate(self, question: Question, fits: Sequence[Fit], priors: Floats) -> Estimates:
        support = np.zeros(len(fits))
        if not self._solved:
            return Estimates(priors, support, None)
        means = priors + _basis(fits, np.ones(len(fits), bool)) @ self._strictness
        if question not in self._solved:
            return Estimates(means, support, None)
        solved, nearest = self._solved[question], np.zeros(len(fits), int)
        for start in range(0, len(fits), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            alike = solved.likeness(fits[rows])
            pull = alike @ solved.inverse
            means[rows] += pull @ self._unexplained(solved)
            support[rows], nearest[rows] = (pull * alike).sum(1), alike.argmax(1)
        return Estimates(means, support, nearest)

    def left_out(self, question: Question) -> Estimates:
        """What each of the question's lessons would have been estimated at, without its mark."""
        solved = self._solved[question]
        own = solved.inverse.diagonal()
        precision = own - ((solved.weighted @ self._spread) * solved.weighted).sum(1)
        misses = solved.inverse @ self._unexplained(solved) / precision[:, None]
        return Estimates(solved.lessons.fractions[:, None] - misses, 1 + NOISE - 1 / own, None)

    def _unexplained(self, solved: _Solved) -> Floats:
        return np.asarray(solved.errors - solved.basis @ self._strictness)


def _basis(fits: Sequence[Fit], in_this_quiz: np.ndarray) -> Floats:
    """Scaled so that every weight has a standard normal prior."""
    scores = np.array([[fit.score] for fit in fits])
    measures = np.array([fit.features for fit in fits]).clip(-3, 3)
    basis = np.hstack(
        [WRONG_SPREAD * (1 - scores), RIGHT_SPREAD * scores, MEASURE_SPREAD * measures]
    )
    own = basis * (1 - OF_COURSE) ** 0.5
    here = in_this_quiz[:, None]
    return np.hstack([basis * OF_COURSE**0.5, own * here, own * ~here])
