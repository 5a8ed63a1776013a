"""The paper's human measures, from raters' sheets: `python -m benchmarks.raters A.csv B.csv`.

Give each rater a copy of a bank's CSV with two more columns: `rating`, in words or numbers that the
raters agree on, and `rewording`, left empty where they would change nothing.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import nan
from pathlib import Path

import click

from benchmarks.common import print_table
from benchmarks.generator import bleu
from worker.errors import QuizmarkError
from worker.sheets.formats import read_rows


def cohens_kappa(first: Sequence[str], second: Sequence[str]) -> float:
    agreed = sum(a == b for a, b in zip(first, second, strict=True)) / len(first)
    ours, theirs = Counter(first), Counter(second)
    by_chance = sum(ours[rating] * theirs[rating] for rating in ours) / len(first) ** 2
    return (agreed - by_chance) / (1 - by_chance) if by_chance < 1 else nan


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(paths: list[Path]) -> None:
    sheets = list(map(_rated, paths))
    questions = sorted(set.intersection(*map(set, sheets)))
    if len(sheets) < 2 or not questions:
        raise click.ClickException("Give two or more sheets that rate the same questions.")
    rows = []
    for title, with_context in ("with context", True), ("without context", False):
        some = [one for one in questions if bool(sheets[0][one].get("context")) == with_context]
        if not some:
            continue
        ratings = [[sheet[one]["rating"].lower() for one in some] for sheet in sheets]
        for (a, first), (b, second) in combinations(zip(paths, ratings, strict=True), 2):
            rows.append(
                [
                    title,
                    len(some),
                    f"kappa, {a.stem} and {b.stem}",
                    f"{cohens_kappa(first, second):.3f}",
                ]
            )
        rewordings = [[sheet[one].get("rewording") or one for sheet in sheets] for one in some]
        rows.append(
            [title, len(some), "BLEU-4 against rewordings", f"{bleu(some, rewordings):.3f}"]
        )
    print_table(["Questions", "Rated by all", "Measure", "Value"], rows)


def _rated(path: Path) -> dict[str, dict[str, str]]:
    try:
        rows = read_rows(path, ("question", "rating"))
    except QuizmarkError as error:
        raise click.ClickException(f"{path.name}: {error}") from None
    cells = (
        {name.lower(): str(cell or "").strip() for name, cell in row.items()} for _, row in rows
    )
    return {row["question"]: row for row in cells if row.get("rating")}


if __name__ == "__main__":
    main()
