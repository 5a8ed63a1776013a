"""The command group. Each command imports what it needs when it runs, so that help is instant."""

import click

from cli.banks import generate, import_, keyphrases
from cli.grading import evaluate, grade
from cli.serving import serve
from cli.training import export, train
from worker.errors import QuizmarkError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except QuizmarkError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=Commands, commands=[serve, grade, evaluate, keyphrases, generate, import_, train, export]
)
@click.version_option(package_name="quizmark")
def quizmark() -> None:
    """Mark short written answers in Moodle quizzes, and make question banks, on your own CPU."""
