"""What the benchmarks share."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from export.evaluation.trials import read_marked
from worker.sheets.entries import Entry

MOHLER_SCALE = 5
data_argument = click.argument(
    "data", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
model_option = click.option("--model", default="bilstm", show_default=True)


def marked(data: Path, name: str) -> list[Entry]:
    return read_marked(data / "grading" / f"{name}.jsonl")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, ready for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        click.echo(f"| {' | '.join(map(str, row))} |")
    click.echo()
