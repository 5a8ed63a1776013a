"""Learns from a teacher's marks at once: a Gaussian process on the model's errors.

An error is the teacher's strictness, which is linear in the model's measures and shared by all
questions, plus a part that similar answers to one question share, plus noise.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np

from worker.grading.items import Question
from worker.grading.model import Floats

MOST_LESSONS = 200  # of one question: the cost is cubic
# Prior spreads, in units of a typical error: of the marks for wrong, right and middling answers,
# and of the weight of each measure.
SCALE_SPREADS, MEASURE_SPREAD = (0.8, 0.35, 0.2), 0.05
# The share of strictness that is the course's; the rest is one quiz's own.
OF_COURSE = 0.6
ENOUGH_TO_CHOOSE = 40


@dataclass(frozen=True)
class Habits:
    """How a teacher's marks vary. The defaults fit the training data."""

    noise: float = 0.12  # between answers that say the same
    of_question: float = 0.04  # between questions
    steady_top: float = 0.0  # how much less they vary among the answers that score best


HABITS = [Habits(*values) for values in product((0.12, 0.4, 1.2), (0.04, 0.3), (0.0, 0.6))]


@dataclass(frozen=True)
class Scored:
    """Answers to one question."""

    priors: Floats
    measures: Floats  # (answers, measures), each with a spread of about 1
    likeness: Floats  # (answers, the question's lessons)


@dataclass(frozen=True)
class Lessons(Scored):
    fractions: Floats
    in_this_quiz: np.ndarray


@dataclass(frozen=True)
class Estimates:
    means: Floats
    support: Floats  # from 0 to 1: how much the question's marks say about each answer


def learn(lessons: Mapping[Question, Lessons]) -> "Teacher":
    """With enough marks, the habits that make them likeliest are taken to be the teacher's."""
    enough = sum(len(some.priors) for some in lessons.values()) >= ENOUGH_TO_CHOOSE
    teachers = (Teacher(lessons, habits) for habits in (HABITS if enough else [Habits()]))
    return max(teachers, key=lambda teacher: teacher.evidence)


class _Solved:
    def __init__(self, lessons: Lessons, habits: Habits) -> None:
        self.lessons = lessons
        # Dividing by each answer's scale leaves errors of one size.
        self.scales = _scales(lessons, habits)
        covariance = lessons.likeness + habits.of_question + habits.noise * np.eye(len(self.scales))
        self.inverse = np.linalg.inv(covariance)
        self.log_volume = np.linalg.slogdet(covariance)[1] + 2 * np.log(self.scales).sum()
        self.errors = (lessons.fractions - lessons.priors) / self.scales
        self.basis = _basis(lessons, lessons.in_this_quiz) / self.scales[:, None]
        self.weighted = self.inverse @ self.basis


class Teacher:
    def __init__(self, lessons: Mapping[Question, Lessons], habits: Habits) -> None:
        self._habits = habits
        self._solved = {question: _Solved(some, habits) for question, some in lessons.items()}
        self.evidence = 0.0  # twice the log marginal likelihood, less a constant
        if parts := self._solved.values():
            basis = np.vstack([one.basis for one in parts])
            weighted = np.vstack([one.weighted for one in parts])
            gram = basis.T @ weighted + np.eye(basis.shape[1])
            self._spread = np.linalg.inv(gram)
            self._strictness = self._spread @ (
                weighted.T @ np.hstack([one.errors for one in parts])
            )
            misfit = sum(one.errors @ self._pull(one) for one in parts)
            volume = sum(one.log_volume for one in parts) + np.linalg.slogdet(gram)[1]
            self.evidence = float(-len(basis) * np.log(misfit + 1e-9) - volume)

    def estimate(self, question: Question, answers: Scored) -> Estimates:
        means, support = answers.priors, np.zeros(len(answers.priors))
        if self._solved:
            means = means + _basis(answers, np.ones(len(means), bool)) @ self._strictness
        if solved := self._solved.get(question):
            alike = answers.likeness + self._habits.of_question
            means = means + _scales(answers, self._habits) * (alike @ self._pull(solved))
            support = ((alike @ solved.inverse) * alike).sum(1) / (1 + self._habits.of_question)
        return Estimates(means, support)

    def left_out(self, question: Question) -> Estimates:
        """What each of the question's lessons would have been estimated at, without its mark."""
        solved, habits = self._solved[question], self._habits
        own = solved.inverse.diagonal()
        precision = own - ((solved.weighted @ self._spread) * solved.weighted).sum(1)
        means = solved.lessons.fractions - solved.scales * self._pull(solved) / precision
        return Estimates(means, 1 - (1 / own - habits.noise) / (1 + habits.of_question))

    def _pull(self, solved: _Solved) -> Floats:
        return np.asarray(solved.inverse @ solved.errors - solved.weighted @ self._strictness)


def _scales(answers: Scored, habits: Habits) -> Floats:
    return 1 + habits.steady_top * (0.5 - answers.priors) * 1.5


def _basis(answers: Scored, in_this_quiz: np.ndarray) -> Floats:
    """Scaled so that every weight has a standard normal prior."""
    scores = answers.priors
    scale = np.stack([1 - scores, scores, 4 * scores * (1 - scores)], 1) * SCALE_SPREADS
    basis = np.hstack([scale, MEASURE_SPREAD * answers.measures.clip(-3, 3)])
    own = basis * (1 - OF_COURSE) ** 0.5
    here = in_this_quiz[:, None]
    return np.hstack([basis * OF_COURSE**0.5, own * here, own * ~here])
