"""`quizmark grade` and `quizmark evaluate`."""

import codecs
import json
import textwrap
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import click

from worker.errors import QuizmarkError

QUESTIONS_LISTED = 20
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
@click.option(
    "--questions",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The quiz's questions as Moodle XML, for their references.",
)
@click.option(
    "--order",
    default="",
    help="For an export without question text: each column's question by name, with commas "
    "between, and - for another type.",
)
@model_option
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .csv, .xlsx, .jsonl or .json file to write. Without it, the rows are printed.",
)
@click.option("--details", is_flag=True, help="Add verdict, found, missing and priority.")
def grade(
    file: Path, questions: Path | None, order: str, model: str, output: Path | None, details: bool
) -> None:
    """Mark the answers in FILE: Moodle's Responses export, or a sheet of your own.

    FILE is CSV, XLSX, ODS, JSON or JSON Lines. Your own rows have question, reference (or a list,
    references) and answer; and, if you like, id, max_mark and mark. A mark is the teacher's, and
    the other rows learn from it.
    """
    from worker.files import write_whole
    from worker.grading.grader import Grader
    from worker.grading.model import Model
    from worker.runtime import collect_seldom
    from worker.sheets.bank import Bank
    from worker.sheets.entries import read_sheet
    from worker.sheets.formats import WRITTEN, rows_as_bytes, suffix_among
    from worker.sheets.results import result_rows, with_mark_column

    printed = ".jsonl" if "json" in file.suffix.lower() else ".csv"
    suffix = suffix_among(output, WRITTEN) if output else printed
    names = [name.strip() for name in order.split(",") if order]
    entries, notes = read_sheet(file, Bank(questions) if questions else None, names)
    collect_seldom()
    rows = result_rows(Grader(Model.load(model)), entries, details)
    content = rows_as_bytes(rows if "json" in suffix else with_mark_column(rows), suffix)
    if output:
        write_whole(content, output)
    else:
        click.echo(content.removeprefix(codecs.BOM_UTF8), nl=False)
    asked = [entry.answer.question.text for entry in entries]
    _summarise(asked, [row["status"] for row in rows], notes)


def _summarise(asked: list[str], statuses: list[str], notes: list[str]) -> None:
    counts, totals = Counter(zip(asked, statuses, strict=True)), Counter(statuses)
    questions = list(dict.fromkeys(asked))
    lines = ["Automatic   Held  Teacher  Question"]
    for text in questions[:QUESTIONS_LISTED]:
        auto, review, teacher = (counts[text, one] for one in ("auto", "review", "teacher"))
        lines.append(f"{auto:9} {review:6} {teacher:8}  {textwrap.shorten(text, 52)}")
    if len(questions) > QUESTIONS_LISTED:
        lines.append(f"{'':27}and {len(questions) - QUESTIONS_LISTED} more")
    lines.append(
        f"Marked automatically: {totals['auto']}. Held for review: {totals['review']}. "
        f"Marked by a teacher: {totals['teacher']}."
    )
    if totals["review"]:
        lines.append("Fill in some marks and grade the output again: the rest learn from them.")
    click.echo("\n".join([*lines, *notes]), err=True)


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

    if plots and not find_spec("matplotlib"):
        raise QuizmarkError("Charts need the extra `plots`. In a checkout: pip install '.[plots]'")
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
