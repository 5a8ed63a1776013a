"""The command group. Each command imports what it needs when it runs, so that help is instant."""

import click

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


@click.group(cls=Commands, commands=[serve, grade, evaluate, train, export])
@click.version_option(package_name="quizmark")
def quizmark() -> None:
    """Mark short written answers in Moodle quizzes, on your own CPU."""
