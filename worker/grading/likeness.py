"""How alike two answers to one question are: the kernel of what is learned from marks."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from worker.grading.fits import Fit
from worker.grading.model import Floats

# Shares of a mark's variance, by marginal likelihood on the training questions.
OF_MEANING, OF_WORDING = 0.55, 0.45


class Likeness:
    """Compares any answers with a fixed few."""

    def __init__(self, fits: Sequence[Fit]) -> None:
        known = dict.fromkeys(phrase for fit in fits for phrase in _phrases(fit))
        self._columns = {phrase: column for column, phrase in enumerate(known)}
        self._vectors, self._features, self._wording = self._arrays(fits)

    def __call__(self, fits: Sequence[Fit]) -> Floats:
        """From about 0 to 1: (len(fits), the fixed few)."""
        vectors, features, wording = self._arrays(fits)
        squares = (features**2).sum(1)[:, None] + (self._features**2).sum(1)
        apart = (squares - 2 * features @ self._features.T) / features.shape[1]
        meaning = np.exp(3 * (vectors @ self._vectors.T - 1) - 1.5 * apart)
        return np.asarray(OF_MEANING * meaning + OF_WORDING * wording @ self._wording.T)

    def _arrays(self, fits: Sequence[Fit]) -> tuple[Floats, Floats, Floats]:
        wording = np.zeros((len(fits), len(self._columns)), np.float32)
        for row, phrases in enumerate(map(_phrases, fits)):
            columns = [self._columns[phrase] for phrase in phrases if phrase in self._columns]
            wording[row, columns] = len(phrases) ** -0.5
        vectors = np.array([fit.vector for fit in fits], float)
        return vectors, np.array([fit.features for fit in fits], float), wording


def _phrases(fit: Fit) -> dict[object, None]:
    terms = fit.answer.terms
    return dict.fromkeys([*terms, *pairwise(terms)] or [""])
