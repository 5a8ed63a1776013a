"""The commands that run the service: `quizmark serve` and `quizmark schedule`."""

import signal
from contextlib import suppress

import click

from worker.errors import QuizmarkError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8350, show_default=True, type=click.IntRange(1, 65535))
@click.option("--no-schedule", is_flag=True, help="Leave periodic work to `quizmark schedule`.")
def serve(host: str, port: int, no_schedule: bool) -> None:
    """Hear of submissions from Moodle, mark them, and serve the teachers' pages.

    Needs QUIZMARK_MOODLE_URL, QUIZMARK_MOODLE_TOKEN and QUIZMARK_WEBHOOK_SECRET.
    """
    from webhook import server
    from worker.operations.logs import start_logging
    from worker.settings import Settings, load_settings

    start_logging()
    server.serve(load_settings(Settings), host, port, periodic=not no_schedule)


@click.command()
def schedule() -> None:
    """Run the periodic checks and make question banks, beside `serve --no-schedule`."""
    from worker.dispatcher import start_schedule
    from worker.operations.logs import start_logging
    from worker.settings import Settings, load_settings
    from worker.tasks import Resources, create_celery

    start_logging()
    resources = Resources(load_settings(Settings))
    if not resources.settings.broker_url:
        raise QuizmarkError("Set QUIZMARK_BROKER_URL. Without it, `quizmark serve` does all this.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        start_schedule(resources, create_celery(resources), periodic=True).join()
