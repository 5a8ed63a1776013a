"""From a score to the mark that this teacher would likely give, and how likely that is to be off.

Some teachers give only none, half or all, and a score of 0.3 is then no mark at all.
"""

from math import erf

import numpy as np

from worker.grading.calibration import A_FIFTH
from worker.grading.model import Floats

STEPS = 10
SPREAD = 0.25  # of marks around a score, until the teacher's own show otherwise
MARKS_ASSUMED = 2  # the weight of that assumption
NEAR = 0.1  # scores this far apart tell about each other
_MARKS = np.arange(STEPS + 1) / STEPS
_SCORES = np.arange(101) / 100
_APART = abs(_MARKS[:, None] - _MARKS) > A_FIFTH
_BELOW = np.vectorize(erf)((_MARKS[:-1] + 0.5 / STEPS - _SCORES[:, None]) / SPREAD / 2**0.5) / 2
_ASSUMED = np.diff(_BELOW, prepend=-0.5, append=0.5)  # (scores, marks)


def in_steps(score: float) -> float:
    return round(score * STEPS) / STEPS


class Scale:
    """Learned from the scores that marked answers would have had without their marks."""

    def __init__(self, scores: Floats, fractions: Floats) -> None:
        nearness = np.exp(-(((_SCORES[:, None] - scores.clip(0, 1)) / NEAR) ** 2) / 2)
        given = np.eye(STEPS + 1)[np.rint(fractions * STEPS).astype(int)]
        chances = nearness @ given + MARKS_ASSUMED * _ASSUMED
        chances /= chances.sum(1, keepdims=True)
        self._medians: list[float] = _MARKS[(chances.cumsum(1) < 0.5).sum(1)].tolist()
        self._risks: list[list[float]] = (chances @ _APART).tolist()

    def mark(self, score: float) -> float:
        return self._medians[round(score * 100)]

    def risk(self, score: float, mark: float) -> float:
        """The chance that the teacher's mark is more than a fifth away."""
        return self._risks[round(score * 100)][round(mark * STEPS)]
