"""What the rest of the class says about an answer. It shapes estimates, never confidence."""

import hashlib
from collections.abc import Iterable, Sequence

import numpy as np

from worker.grading.fits import Fit
from worker.grading.model import Floats

MOST_CLASSMATES = 100
_FEW = 4  # a class this small says nothing


def class_key(repeat_key: str) -> str:
    return hashlib.sha256(repeat_key.encode()).hexdigest()[:32]


def sample(repeat_keys: Iterable[str]) -> list[str]:
    """The same answers, whatever their order."""
    return sorted(set(repeat_keys), key=class_key)[:MOST_CLASSMATES]


def class_signals(fits: Sequence[Fit], classmates: Sequence[Fit]) -> Floats:
    """Nearness to the class's better answers, the class's mean score, and a constant.

    A wordy reference makes every answer look poor, and the mean shows that.
    """
    if len(classmates) <= _FEW:
        return np.zeros((len(fits), 3))
    theirs = np.array([fit.vector for fit in classmates])
    scores = np.array([fit.score for fit in classmates])

    def nearness(vectors: Floats) -> Floats:
        cosines = vectors @ theirs.T
        weights = np.exp(5 * scores) * (cosines < 0.9999) + 1e-9  # no answer vouches for itself
        return np.asarray(np.average(cosines, 1, weights))

    above_usual = nearness(np.array([fit.vector for fit in fits])) - nearness(theirs).mean()
    columns = np.broadcast_arrays(above_usual, scores.mean() - 0.5, 1.0)
    return np.asarray(np.stack(columns, 1) * (1 - _FEW / len(classmates)))
