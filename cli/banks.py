"""`quizmark keyphrases`, `quizmark generate` and `quizmark import`."""

import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from worker.errors import QuizmarkError

if TYPE_CHECKING:
    from worker.questions.blocks import Document

LEVELS = ("remember", "understand", "apply", "analyze", "evaluate", "create")
TYPES = ("essay", "shortanswer", "multichoice")
material_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)


def _documents(files: tuple[Path, ...]) -> list["Document"]:
    from worker.questions.material import read_material

    material = read_material(files)
    for problem in material.problems:
        click.echo(problem, err=True)
    if not material.documents:
        raise QuizmarkError(
            "There is no material to read. Give PDF, DOCX, PPTX, HTML, Markdown or text."
        )
    return material.documents


def _count(_: click.Context, __: click.Parameter, written: str) -> int | None:
    if written.lower() != "all" and not (written.isdecimal() and int(written)):
        raise click.BadParameter("give a number above 0, or all.")
    return None if written.lower() == "all" else int(written)


def _mix(_: click.Context, __: click.Parameter, written: str | None) -> dict[str, int] | None:
    if written is None:
        return None
    parts = (
        part.partition("=") for part in written.lower().replace("analyse", "analyze").split(",")
    )
    mix = {level.strip(): share.strip() or "1" for level, _, share in parts}
    if not all(level in LEVELS and share.isdecimal() for level, share in mix.items()):
        raise click.BadParameter(f"give some of {', '.join(LEVELS)}, as in remember=2,apply=1.")
    return {level: int(share) for level, share in mix.items()}


def _types(_: click.Context, __: click.Parameter, written: str) -> list[str]:
    types = [part.strip() for part in written.lower().split(",")]
    if not set(types) <= set(TYPES):
        raise click.BadParameter(f"give some of {', '.join(TYPES)}.")
    return types


@click.command()
@material_argument
@click.option("--top", default=20, show_default=True, type=click.IntRange(1))
def keyphrases(files: tuple[Path, ...], top: int) -> None:
    """Print the key phrases of course material, best first."""
    from worker.questions.pipeline import key_phrases

    for phrase in key_phrases(_documents(files))[:top]:
        click.echo(phrase.name)


@click.command()
@material_argument
@click.option("--count", default="30", show_default=True, callback=_count, help="A number, or all.")
@click.option(
    "--levels", callback=_mix, help="Bloom levels and their shares, as in remember=2,apply=1."
)
@click.option("--types", default=",".join(TYPES), show_default=True, callback=_types)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .xml, .gift, .csv, .xlsx or .jsonl file. Without it, JSON Lines are printed.",
)
def generate(
    files: tuple[Path, ...],
    count: int | None,
    levels: dict[str, int] | None,
    types: list[str],
    output: Path | None,
) -> None:
    """Make a question bank from files or folders of PDF, DOCX, PPTX, HTML, Markdown or text."""
    from worker.banks.files import suffix_of, write_bank
    from worker.moodle.gift_format import CANNOT_CARRY
    from worker.questions import pipeline
    from worker.questions.bank import Kind
    from worker.questions.prompts import Bloom
    from worker.questions.selection import DEFAULT_MIX

    suffix = output and suffix_of(output)
    mix = {Bloom(level): float(share) for level, share in levels.items()} if levels else DEFAULT_MIX
    bank = pipeline.generate(_documents(files), count, mix, list(map(Kind, types)))
    if not bank:
        raise QuizmarkError(pipeline.NO_QUESTIONS)
    if output:
        write_bank(bank, output)
    else:
        click.echo("\n".join(json.dumps(asdict(question)) for question in bank))
    made = Counter(str(question.bloom) for question in bank)
    click.echo(
        f"{len(bank)} questions: {', '.join(f'{made[one]} {one}' for one in LEVELS)}.", err=True
    )
    if count and len(bank) < count:
        click.echo(
            f"That is fewer than {count}: the material supports no more sound ones.", err=True
        )
    if suffix == ".gift" and any(question.type is Kind.ESSAY for question in bank):
        click.echo(CANNOT_CARRY, err=True)


@click.command("import")
@click.argument(
    "banks", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--course", required=True, type=click.IntRange(1), help="The id in the course's address."
)
@click.option("--category", default="Quizmark", show_default=True, help="Made if it is missing.")
@click.option("--ready", is_flag=True, help="You have approved the generated questions: no drafts.")
def import_(banks: tuple[Path, ...], course: int, category: str, ready: bool) -> None:
    """Import .xml, .gift, .csv, .xlsx, .ods or .jsonl BANKS into a course. Safe to repeat.

    Needs QUIZMARK_MOODLE_URL and QUIZMARK_MOODLE_TOKEN.
    """
    from rich.console import Console
    from rich.progress import track

    from worker.banks.entries import read_entries
    from worker.banks.importing import import_entries
    from worker.moodle.client import Moodle
    from worker.settings import MoodleSettings, load_settings

    settings = load_settings(MoodleSettings)
    entries = [entry for bank in banks for entry in read_entries(bank)]
    moodle = Moodle.of(settings)
    results = import_entries(moodle, course, category, entries, ready)
    counts: Counter[str] = Counter()
    for entry, result in track(results, "Importing", len(entries), console=Console(stderr=True)):
        counts[result.status] += 1
        if result.status == "changed":
            click.echo(
                f'"{entry.name}" has changed since it was imported. Moodle keeps the earlier one.'
            )
        elif result.status == "refused":
            click.echo(f'Moodle refused "{entry.name}": {result.reason}')
    click.echo(
        f"Added: {counts['added']}. Already there: {counts['exists']}. "
        f"Changed: {counts['changed']}. Refused: {counts['refused']}."
    )
    click.get_current_context().exit(bool(counts["refused"]))
