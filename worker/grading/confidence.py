"""How likely it is that a mark would be within a fifth of the teacher's."""

import numpy as np

from worker.grading.calibration import Gate
from worker.grading.model import Floats

SIGNALS = 7
# How far a teacher's marks may move each weight from where training left it.
_SPREAD = np.array([0.7, 0.15, 0.5, 0.5, 0.3, 0.5, 0.1])


def signals(
    model_scores: Floats, estimates: Floats, support: Floats, contradiction: Floats
) -> Floats:
    """`support` runs from 0 to 1: how much the teacher's marks say about each answer."""
    scores, lean = model_scores.clip(0.01, 0.99), estimates.clip(-0.05, 1.05) * 2 - 1
    columns = [
        np.ones_like(lean),
        np.log(scores / (1 - scores)),
        lean,
        lean**3,
        support,
        support * lean,
        np.log(contradiction + 0.01),
    ]
    return np.stack(columns, 1)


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


def log_odds(gate: Gate, answers: Floats, marked: Floats, within: np.ndarray) -> Floats:
    """For the signals of `answers`, given those of `marked` ones and how the mark fared on them."""
    prior = np.array(gate.weights or [0.0] * SIGNALS)
    return answers @ fit_logistic(marked, within, prior, _SPREAD)


def threshold(gate: Gate, marks: float) -> float:
    return float(np.interp(np.log1p(marks), np.log1p(gate.marks), gate.thresholds))
