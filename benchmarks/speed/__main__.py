"""`python -m benchmarks.speed [--data DATA] [PART...]`. It exits with 1 if a target is missed."""

from pathlib import Path

import click

from benchmarks.speed import commands, live, models, serving
from benchmarks.speed.inputs import Inputs

ALONE = [models.grading, models.decoding, commands.commands, commands.size]
ALONE += [serving.submissions, serving.webhook, serving.pages, serving.workers]
WITH_MOODLE = [live.closing, live.submitting, live.importing]
PARTS = {part.__name__: part for part in ALONE + WITH_MOODLE}


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), help="The data folder.")
@click.argument("names", nargs=-1, type=click.Choice(PARTS))
def main(data: Path | None, names: tuple[str, ...]) -> None:
    inputs, missed = Inputs(data), False
    click.echo("| Work | Measured | Target | Behind it |\n| --- | --- | --- | --- |")
    for name in names or PARTS:
        if PARTS[name] in WITH_MOODLE and not all(live.LIVE):
            click.echo(f"Not run: {name}. Set QUIZMARK_LIVE_URL and QUIZMARK_LIVE_DIR.", err=True)
            continue
        for row in PARTS[name](inputs):
            click.echo(f"| {' | '.join(row.cells())} |")
            missed |= row.missed
    click.get_current_context().exit(missed)


main()
