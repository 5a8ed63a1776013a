"""The measures of agreement. Marks and scores are fractions of the maximum."""

from collections.abc import Callable
from dataclasses import dataclass
from math import nan

import numpy as np

from export.evaluation.trials import Trial, by_question
from worker.grading.calibration import A_FIFTH
from worker.grading.model import Floats

RESAMPLES = 500
FEWEST_QUESTIONS = 5  # with fewer, answers are resampled instead of questions
Measure = Callable[[Floats, Floats], float]


@dataclass(frozen=True)
class Figure:
    value: float
    low: float
    high: float
    constant: float  # the same for always giving the mean human mark


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else nan


def rmse(ours: Floats, human: Floats) -> float:
    return float(_mean((ours - human) ** 2) ** 0.5)


def mape(ours: Floats, human: Floats) -> float:
    """Over the answers with a human mark above zero, since the others would divide by it."""
    return _mean(abs(ours - human)[human > 0] / human[human > 0])


def pearson(ours: Floats, human: Floats) -> float:
    if len(ours) < 2 or not np.ptp(ours) or not np.ptp(human):
        return nan
    return float(np.corrcoef(ours, human)[0, 1])


def kappa(ours: Floats, human: Floats) -> float:
    """Quadratic weighted kappa, on marks in tenths."""
    ours, human = np.round(ours * 10), np.round(human * 10)
    by_chance = _mean(ours**2) + _mean(human**2) - 2 * _mean(ours) * _mean(human)
    return 1 - _mean((ours - human) ** 2) / by_chance if by_chance > 1e-9 else nan


def within_a_fifth(ours: Floats, human: Floats) -> float:
    return _mean(abs(ours - human) <= A_FIFTH)


OF_SCORES: dict[str, Measure] = {
    "rmse": rmse,
    "mae": lambda ours, human: _mean(abs(ours - human)),
    "mape": mape,
    "pearson": pearson,
    "qwk": kappa,
}
OF_AUTOMATIC: dict[str, Measure] = {
    "auto_precision": within_a_fifth,
    "auto_signed_error": lambda ours, human: _mean(ours - human),
    "auto_docked": lambda ours, human: _mean(ours[human == 1] < 1),
}


def measure(trial: Trial, resamples: int = RESAMPLES) -> dict[str, Figure]:
    """Each measure with its 95% interval, from a bootstrap over questions."""
    scores, human, automatic = trial.scores, trial.human, trial.automatic
    groups = [np.array(places) for places in by_question(trial.entries)]
    if len(groups) < FEWEST_QUESTIONS:
        groups = list(np.arange(len(human))[:, None])
    chance = np.random.default_rng(0)
    samples = (
        np.concatenate([groups[at] for at in chance.integers(len(groups), size=len(groups))])
        for _ in range(resamples)
    )
    resampled = [_values(scores[rows], human[rows], automatic[rows]) for rows in samples]
    constant = _values(np.full_like(human, human.mean()), human, np.ones_like(automatic))
    figures = {}
    for name, value in _values(scores, human, automatic).items():
        known = [one[name] for one in resampled if not np.isnan(one[name])]
        low, high = np.percentile(known, [2.5, 97.5]).tolist() if known else (nan, nan)
        figures[name] = Figure(value, low, high, constant[name])
    return figures


def _values(scores: Floats, human: Floats, automatic: np.ndarray) -> dict[str, float]:
    scored = ~np.isnan(scores)
    return (
        {name: of(scores[scored], human[scored]) for name, of in OF_SCORES.items()}
        | {"auto_share": _mean(automatic)}
        | {name: of(scores[automatic], human[automatic]) for name, of in OF_AUTOMATIC.items()}
    )
