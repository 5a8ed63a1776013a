"""Agreement with human marks on the test files: `python -m benchmarks.grading DATA`."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import click
import numpy as np

from benchmarks.common import MOHLER_SCALE, data_argument, marked, model_option, print_table
from export.evaluation import metrics
from export.evaluation.trials import Trial, by_question, run, with_marks_shown
from export.rewrites import misspell
from worker.grading.grader import Grader
from worker.grading.model import Model
from worker.sheets.entries import Entry

FOLDS, DRAWS = 5, 10
_THREE_WAY = {"correct": "correct", "contradictory": "contradictory"}


@click.command()
@data_argument
@model_option
def main(data: Path, model: str) -> None:
    grader, mohler = Grader(Model.load(model)), marked(data, "mohler")
    tests = sorted(
        path.stem for path in (data / "grading").glob("*.jsonl") if ".train" not in path.name
    )
    files = {name: marked(data, name) for name in tests}
    header = [
        "RMSE",
        "Constant's RMSE",
        "r",
        "Automatic",
        "Within a fifth",
        "Signed error",
        "Docked",
    ]
    print_table(
        ["Mohler, marks 0 to 5", *header],
        (
            [title, *_figures(trial, MOHLER_SCALE)]
            for title, trial in _mohler_trials(grader, mohler)
        ),
    )
    print_table(
        ["File, marks 0 to 1", "Marks shown", *header],
        (
            [name, marks, *_figures(with_marks_shown(grader, entries, marks, 0), 1)]
            for name, entries in files.items()
            for marks in (0, 5)
            if marks < max(map(len, by_question(entries)))
        ),
    )
    print_table(
        [
            f"Five marks a question, {DRAWS} draws",
            "Automatic",
            "Within a fifth",
            "In the worst draw",
        ],
        (
            [name, *_draws(grader, files[name])]
            for name in ("mohler", "scientsbank.test_ud", "beetle.test_uq")
        ),
    )
    print_table(
        ["File", "3-way accuracy", "Commonest label", "Held by guards", "Of those with full marks"],
        ([name, *_verdicts_and_guards(grader, entries)] for name, entries in files.items()),
    )
    print_table(
        ["Mohler, five marks a question", "Answers", "RMSE", "Signed error"],
        _by_form(grader, mohler),
    )


def _draws(grader: Grader, entries: list[Entry]) -> list[str]:
    trials = [with_marks_shown(grader, entries, 5, seed) for seed in range(DRAWS)]
    pooled = Trial.joined(trials)
    precisions = [
        metrics.within_a_fifth(t.scores[t.automatic], t.human[t.automatic])
        for t in (pooled, *trials)
    ]
    return [f"{pooled.automatic.mean():.1%}", f"{precisions[0]:.2%}", f"{min(precisions[1:]):.2%}"]


def _mohler_trials(grader: Grader, entries: list[Entry]) -> Iterator[tuple[str, Trial]]:
    yield "No marks", run(grader, entries, ())
    assignments = [entry.row["question_id"].partition(".")[0] for entry in entries]
    others = (
        {at for at, one in enumerate(assignments) if one != own} for own in sorted(set(assignments))
    )
    yield (
        "The other assignments' marks",
        Trial.joined(run(grader, entries, shown) for shown in others),
    )
    yield "Five random marks a question", with_marks_shown(grader, entries, 5, 0)
    chance = random.Random(0)
    shuffled = [chance.sample(places, len(places)) for places in by_question(entries)]
    folds = ({at for places in shuffled for at in places[fold::FOLDS]} for fold in range(FOLDS))
    everything = set(range(len(entries)))
    yield (
        "80% of each question marked",
        Trial.joined(run(grader, entries, everything - fold) for fold in folds),
    )


def _figures(trial: Trial, scale: int) -> list[str]:
    figures = metrics.measure(trial)

    def cell(name: str, style: str, times: int = 1, interval: bool = False) -> str:
        one = figures[name]
        if np.isnan(one.value):
            return "-"
        value, low, high = (
            format(number * times, style) for number in (one.value, one.low, one.high)
        )
        return f"{value} ({low}-{high})" if interval else value

    return [
        cell("rmse", ".3f", scale, interval=scale > 1),
        f"{figures['rmse'].constant * scale:.3f}",
        cell("pearson", ".3f", interval=scale > 1),
        f"{trial.automatic.sum()}, {cell('auto_share', '.1%')}",
        cell("auto_precision", ".1%", interval=scale > 1),
        cell("auto_signed_error", "+.3f"),
        cell("auto_docked", ".1%"),
    ]


def _verdicts_and_guards(grader: Grader, entries: list[Entry]) -> list[str]:
    decisions = grader.grade([entry.answer for entry in entries], everything=True)
    held = np.array([not decision.automatic for decision in decisions])
    full = np.array([entry.human_score == 1 for entry in entries])
    accuracy = ["-", "-"]
    if all(labels := [entry.row.get("label3") for entry in entries]):
        decisions = grader.grade([entry.answer for entry in entries])
        ours = [_THREE_WAY.get(decision.verdict or "", "incorrect") for decision in decisions]
        commonest = max(map(labels.count, set(labels))) / len(labels)
        accuracy = [f"{np.mean(np.array(ours) == np.array(labels)):.3f}", f"{commonest:.3f}"]
    return [*accuracy, f"{held.mean():.1%}", f"{held[full].mean():.1%}"]


def _by_form(grader: Grader, entries: list[Entry]) -> Iterator[list[object]]:
    def row(title: str, trial: Trial, rows: np.ndarray) -> list[object]:
        errors = (trial.scores - trial.human)[rows & ~np.isnan(trial.scores)] * MOHLER_SCALE
        return [title, len(errors), f"{np.mean(errors**2) ** 0.5:.3f}", f"{errors.mean():+.3f}"]

    trial = with_marks_shown(grader, entries, 5, 0)
    lengths = np.array([len(entry.answer.text.split()) for entry in trial.entries])
    for low, high in pairwise((0, 5, 15, 30, 60, lengths.max())):
        yield row(f"{low + 1} to {high} words", trial, (lengths > low) & (lengths <= high))
    chance = random.Random(0)
    for typos in range(3):
        trial = with_marks_shown(grader, entries, 5, 0)
        yield row(f"Typos added: {typos}", trial, lengths >= 0)
        entries = [
            replace(e, answer=replace(e.answer, text=misspell(e.answer.text, chance)))
            for e in entries
        ]


if __name__ == "__main__":
    main()
