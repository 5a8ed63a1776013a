"""The command group. Each command imports what it needs when it runs, so that help is instant."""

import io
from pathlib import Path

import click

from cli.banks import generate, import_, keyphrases
from cli.grading import evaluate, grade
from cli.operating import backup, doctor, plugin, status
from cli.serving import schedule, serve
from cli.training import export, train
from worker.errors import QuizmarkError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except QuizmarkError as error:
            raise click.ClickException(str(error)) from None


COMMANDS = [serve, schedule, plugin, doctor, status, backup, grade, evaluate]
COMMANDS += [keyphrases, generate, import_, train, export]


@click.group(cls=Commands, commands=COMMANDS)
@click.option(
    "--settings",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of QUIZMARK_NAME=value lines. The environment's own values come first.",
)
@click.version_option(package_name="quizmark")
def quizmark(settings: Path | None) -> None:
    """Mark short written answers in Moodle quizzes, and make question banks, on your own CPU."""
    if settings:
        from dotenv import load_dotenv

        from worker.files import read_text

        load_dotenv(stream=io.StringIO(read_text(settings)), interpolate=False)
