"""`quizmark serve`."""

import logging

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8350, show_default=True, type=click.IntRange(1, 65535))
def serve(host: str, port: int) -> None:
    """Hear of submissions from Moodle, and mark them.

    Needs QUIZMARK_MOODLE_URL, QUIZMARK_MOODLE_TOKEN and QUIZMARK_WEBHOOK_SECRET.
    """
    from webhook import server
    from worker.settings import Settings, load_settings

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    for package in ("webhook", "worker"):
        logging.getLogger(package).setLevel(logging.INFO)
    server.serve(load_settings(Settings), host, port)
