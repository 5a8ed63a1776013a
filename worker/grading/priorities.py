"""Which held answers the teacher should mark first, to settle the most others."""

from collections.abc import Sequence

import numpy as np

from worker.grading.fits import Fit
from worker.grading.learning import Habits
from worker.grading.likeness import Likeness
from worker.grading.model import Floats

MOST_CANDIDATES = 300


def gains(fits: Sequence[Fit], counts: Floats, marked: Sequence[Fit]) -> Floats:
    """For distinct answers, the doubt that each mark would remove, taking the best first."""
    found = counts * 1e-3
    rows = np.argsort(-counts, kind="stable")[:MOST_CANDIDATES]
    together = [*marked, *(fits[row] for row in rows)]
    doubt = Likeness(together)(together)
    weights = np.concatenate([np.zeros(len(marked)), counts[rows]])
    unpicked = weights > 0
    for step in range(len(together)):
        removed = weights @ doubt**2 / (doubt.diagonal() + Habits.noise)
        pick = step if step < len(marked) else int(np.where(unpicked, removed, -1).argmax())
        if unpicked[pick]:
            found[rows[pick - len(marked)]] += removed[pick]
            unpicked[pick] = False
        doubt = doubt - np.outer(doubt[pick], doubt[pick]) / (doubt[pick, pick] + Habits.noise)
    return found
