"""`quizmark grade` and `quizmark evaluate`."""

import json
from collections import Counter
from pathlib import Path

import click

file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
model_option = click.option(
    "--model",
    default="bilstm",
    envvar="QUIZMARK_MODEL",
    show_default=True,
    help="bilstm, lstm, or the path of a model that you exported.",
)


@click.command()
@file_argument
@model_option
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .jsonl or .csv file to write. Without it, the rows are printed.",
)
@click.option("--details", is_flag=True, help="Add verdict, found, missing and priority.")
def grade(file: Path, model: str, output: Path | None, details: bool) -> None:
    """Mark the answers in a .jsonl or .csv FILE.

    Rows have question, reference (or a list, references) and answer; and, if you like, id,
    max_mark and mark. A mark is the teacher's, and the other rows learn from it.
    """
    from worker.grading.grader import Grader
    from worker.grading.model import Model
    from worker.sheets.entries import read_entries
    from worker.sheets.formats import format_of, rows_as_text, write_rows
    from worker.sheets.results import result_rows

    file_format = format_of(output or file)
    entries = read_entries(file)
    rows = result_rows(Grader(Model.load(model)), entries, details)
    if output:
        write_rows(rows, output)
    else:
        click.echo(rows_as_text(rows, file_format).encode(errors="replace"), nl=False)
    counts = Counter(row["status"] for row in rows)
    click.echo(
        f"Marked automatically: {counts['auto']}. Held for review: {counts['review']}. "
        f"Marked by a teacher: {counts['teacher']}.",
        err=True,
    )


@click.command()
@file_argument
@model_option
@click.option(
    "--marks",
    default=0.0,
    type=click.FloatRange(0),
    help="Show the grader this many human marks of each question; below 1, this share of them.",
)
@click.option("--seed", default=0, help="Picks the marks that are shown.")
@click.option(
    "--plots", type=click.Path(file_okay=False, path_type=Path), help="A folder for the two charts."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def evaluate(
    file: Path, model: str, marks: float, seed: int, plots: Path | None, as_json: bool
) -> None:
    """Measure agreement with FILE's human marks: its mark column, or human_score (0 to 1)."""
    from rich.console import Console

    from export.evaluation import metrics, report, trials
    from worker.grading.grader import Grader
    from worker.grading.model import Model

    trial = trials.with_marks_shown(
        Grader(Model.load(model)), trials.read_marked(file), marks, seed
    )
    figures = metrics.measure(trial)
    if as_json:
        click.echo(json.dumps(report.as_json(trial, figures), indent=2))
    else:
        Console().print(report.as_table(trial, figures))
    if plots:
        from export.evaluation.charts import draw

        click.echo(f"Charts: {', '.join(map(str, draw(trial, plots)))}", err=True)
