"""Predicted against actual marks, and precision against share."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from export.evaluation.metrics import within_a_fifth
from export.evaluation.trials import Trial
from worker.errors import QuizmarkError
from worker.grading.calibration import A_FIFTH


def draw(trial: Trial, folder: Path) -> list[Path]:
    charts = {
        folder / "predicted-against-actual.png": _marks(trial),
        folder / "precision-against-share.png": _precision(trial),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, chart in charts.items():
            chart.savefig(path, dpi=120)
    except OSError as error:
        raise QuizmarkError(f"Cannot write to {folder}: {error.strerror}.") from error
    return list(charts)


def _marks(trial: Trial) -> Figure:
    chart = Figure((6, 6), layout="constrained")
    axes = chart.add_subplot(xlabel="Human mark (jittered)", ylabel="Score (jittered)", aspect=1)
    jitter = np.random.default_rng(0).normal(0, 0.012, (2, len(trial.entries)))
    human, scores = np.array([trial.human, trial.scores]) + jitter
    axes.fill_between([0, 1], [-0.2, 0.8], [0.2, 1.2], color="0.92", label="within a fifth")
    for rows, label in (~trial.automatic, "held"), (trial.automatic, "automatic"):
        axes.scatter(human[rows], scores[rows], s=8, alpha=0.4, linewidths=0, label=label)
    axes.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05))
    chart.legend(loc="outside upper center", ncols=3)
    return chart


def _precision(trial: Trial) -> Figure:
    """As if ever less confident answers were given full marks."""
    chart = Figure((6, 4), layout="constrained")
    axes = chart.add_subplot(xlabel="Share marked automatically", ylabel="Within a fifth")
    automatic, scores, human = trial.automatic, np.nan_to_num(trial.scores), trial.human
    confidence = np.array([one.confidence for one in trial.decisions]) + automatic
    order = np.argsort(-confidence, kind="stable")[: (confidence > 0).sum()]
    right = abs(np.where(automatic, scores, 1) - human)[order] <= A_FIFTH
    counts = np.arange(1, len(order) + 1)
    axes.plot(counts / len(human), right.cumsum() / counts, label="by confidence")
    axes.plot(
        automatic.mean(),
        within_a_fifth(scores[automatic], human[automatic]),
        "o",
        label="as decided",
    )
    axes.axhline(0.95, color="0.5", linestyle="--", label="the promise")
    axes.set(xlim=(0, 1))
    axes.legend()
    return chart
