"""How likely it is that full marks would be within a fifth of the teacher's."""

from collections.abc import Sequence

import numpy as np

from worker.grading.calibration import A_FIFTH, NEVER, Gate
from worker.grading.fits import Fit
from worker.grading.learning import Estimates
from worker.grading.model import Floats
from worker.grading.statements import statement

# For each signal, how far a teacher's marks may move its weight from where training left it.
_SPREAD = np.array([0.7, 0.15, 0.15, 0.2, 0.2, 0.2, 0.2, 0.5, 0.3, 0.3, 0.5])
SIGNALS = len(_SPREAD)
LEAST_LOG_ODDS = 2.0
# Together about a 95% bound on a miss rate of 5%: no miss in 58 marks, one in 86, five in 200.
MISSES_ASSUMED, MOST_MISSED = 2, 0.035


def signals(fits: Sequence[Fit], estimates: Estimates) -> Floats:
    scores = np.array([(fit.weakest, fit.consensus) for fit in fits]).clip(0.01, 0.99)
    best, consensus = np.log(scores / (1 - scores)).T
    counts = np.log1p([_word_counts(fit) for fit in fits]) - [0.7, 1, 1, 2]
    lean, support = estimates.means.clip(-0.05, 1.05) * 2 - 1, estimates.support
    learned = [lean, lean**3, support, support * lean]
    return np.column_stack([np.ones_like(lean), best - 1, consensus - best, counts, *learned])


def _word_counts(fit: Fit) -> tuple[int, int, int, int]:
    """The reference's own words that are missing, all that are, the words added, and the length."""
    right, given, asked = statement(fit.reference).topics, fit.answer.topics, fit.question.topics
    lost = right - given
    return len(lost - asked), len(lost), len(given - right - asked), min(len(fit.answer.words), 40)


def fit_logistic(
    inputs: Floats, outcomes: np.ndarray, prior: Floats, spread: Floats | float
) -> Floats:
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


def adapted(
    gates: Sequence[Gate], marks: float, marked: Floats, fractions: Floats, eligible: np.ndarray
) -> Gate:
    """The gate for this many marks, refitted to the signals and fractions of the marked answers.

    `eligible` says which of those no guard would have kept from full marks.
    """
    counts = np.log1p([gate.marks for gate in gates])
    shares = np.array([np.interp(np.log1p(marks), counts, one) for one in np.eye(len(gates))])
    prior = shares @ np.array([gate.weights or [0.0] * SIGNALS for gate in gates])
    weights = fit_logistic(marked, fractions >= 1 - A_FIFTH, prior, _SPREAD)
    trained = float(shares @ [gate.threshold for gate in gates])
    threshold = checked_threshold(trained, marked[eligible] @ weights, fractions[eligible])
    return Gate(weights=weights.tolist(), threshold=threshold)


def checked_threshold(trained: float, log_odds: Floats, fractions: Floats) -> float:
    """Training's threshold, lowered if the marks prove that safe, raised if they fail it."""
    order = np.argsort(-log_odds)
    log_odds, shortfalls = log_odds[order], 1 - fractions[order]
    misses, allowed = (shortfalls > A_FIFTH).cumsum(), MOST_MISSED * np.arange(1, len(order) + 1)
    proven = (misses + MISSES_ASSUMED <= allowed) & (shortfalls.cumsum() <= allowed)
    if (lowest := float(log_odds[proven].min(initial=NEVER))) < trained:
        return max(lowest, LEAST_LOG_ODDS)
    above = log_odds >= trained
    if not above.any() or misses[above][-1] <= allowed[above][-1]:
        return trained
    return float(log_odds[above & (misses <= allowed)].min(initial=log_odds[0] + 1e-6))
