"""The figures of a trial, for people and for programs."""

from dataclasses import asdict
from math import isnan

import numpy as np
from rich.table import Table

from export.evaluation.metrics import Figure
from export.evaluation.trials import Trial

_ROWS = {
    "rmse": ("RMSE", ".3f"),
    "mae": ("MAE", ".3f"),
    "mape": ("MAPE", ".1%"),
    "pearson": ("Pearson r", ".3f"),
    "qwk": ("Quadratic weighted kappa", ".3f"),
    "auto_share": ("Share marked automatically", ".1%"),
    "auto_precision": ("  precision: within a fifth", ".1%"),
    "auto_signed_error": ("  mean signed error", "+.3f"),
    "auto_docked": ("  full marks docked", ".1%"),
}


def _counts(trial: Trial) -> dict[str, int]:
    return {
        "answers": len(trial.entries),
        "automatic": int(trial.automatic.sum()),
        "without_estimate": int(np.isnan(trial.scores).sum()),
        "human_zeros": int((trial.human == 0).sum()),
    }


def as_json(trial: Trial, figures: dict[str, Figure]) -> dict[str, object]:
    return {
        **_counts(trial),
        **{
            name: {part: None if isnan(value) else value for part, value in asdict(figure).items()}
            for name, figure in figures.items()
        },
    }


def as_table(trial: Trial, figures: dict[str, Figure]) -> Table:
    counts = _counts(trial)
    table = Table(
        "",
        "Quizmark",
        "95% interval",
        "Constant (the mean)",
        title="{answers} answers, {automatic} marked automatically".format(**counts),
        caption="Errors are fractions of the maximum mark. MAPE leaves out the {human_zeros} human "
        "marks of zero. The first five rows leave out the {without_estimate} answers that have no "
        "estimate.".format(**counts),
    )
    for name, figure in figures.items():
        title, style = _ROWS[name]
        value, low, high, constant = (
            "-" if isnan(n) else format(n, style) for n in asdict(figure).values()
        )
        table.add_row(title, value, "-" if low == "-" else f"{low} to {high}", constant)
    return table
