"""How likely it is that a mark would be within a fifth of the teacher's."""

from collections.abc import Sequence

import numpy as np

from worker.grading.calibration import Gate
from worker.grading.facts import statement
from worker.grading.model import Floats
from worker.grading.points import Fit

# For each signal, how far a teacher's marks may move its weight from where training left it.
_SPREAD = np.array([0.7, 0.15, 0.15, 0.2, 0.2, 0.2, 0.2, 0.5, 0.3, 0.3, 0.5])
SIGNALS = len(_SPREAD)


def signals(fits: Sequence[Fit], estimates: Floats, support: Floats) -> Floats:
    """`support` runs from 0 to 1: how much the teacher's marks say about each answer."""
    scores = np.array([(fit.weakest, fit.consensus) for fit in fits]).clip(0.01, 0.99)
    best, consensus = np.log(scores / (1 - scores)).T
    counts = np.log1p([_word_counts(fit) for fit in fits]) - [0.7, 1, 1, 2]
    lean = estimates.clip(-0.05, 1.05) * 2 - 1
    learned = [lean, lean**3, support, support * lean]
    return np.column_stack([np.ones_like(lean), best - 1, consensus - best, counts, *learned])


def _word_counts(fit: Fit) -> tuple[int, int, int, int]:
    """The reference's own words that are missing, all that are, the words added, and the length."""
    right, given, asked = statement(fit.reference).topics, fit.answer.topics, fit.question.topics
    lost = right - given
    return len(lost - asked), len(lost), len(given - right - asked), min(len(fit.answer.words), 40)


def fit_logistic(inputs: Floats, outcomes: np.ndarray, prior: Floats, spread: Floats | float) -> Floats:
    """The most probable weights under a normal prior, by damped Newton steps."""
    weights, precision = prior.astype(float), np.eye(len(prior)) / np.square(spread)
    for _ in range(50):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (outcomes - chances) - precision @ (weights - prior)
        step = np.linalg.solve((inputs.T * chances * (1 - chances)) @ inputs + precision, slope)
        weights += step / max(1, abs(step).max())
        if abs(step).max() < 1e-6:
            break
    return weights


def adapted(gates: Sequence[Gate], marks: float, marked: Floats, within: np.ndarray) -> Gate:
    """The gate for this many marks, refitted to how the mark would have fared on marked answers."""
    counts = np.log1p([gate.marks for gate in gates])
    shares = np.array([np.interp(np.log1p(marks), counts, one) for one in np.eye(len(gates))])
    prior = shares @ np.array([gate.weights or [0.0] * SIGNALS for gate in gates])
    weights = fit_logistic(marked, within, prior, _SPREAD)
    return Gate(weights=weights.tolist(), threshold=shares @ [gate.threshold for gate in gates])
