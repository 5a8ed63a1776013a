"""`quizmark serve`: the web server, the schedule and, without a broker, the worker."""

import logging
import signal

from waitress.server import create_server

from webhook.app import create_app
from webhook.pages.banks import LARGEST_UPLOAD
from worker.dispatcher import Dispatcher, start_schedule
from worker.embedded import EmbeddedWorker
from worker.errors import QuizmarkError
from worker.settings import Settings
from worker.tasks import Resources, create_celery

log = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int, periodic: bool) -> None:
    resources = Resources(settings)
    _ = resources.ledger, resources.grader  # so that a fault in either stops the start
    work: Dispatcher | EmbeddedWorker
    app = create_app(resources, lambda: work.wake())
    try:
        server = create_server(
            app, host=host, port=port, threads=8, max_request_body_size=2 * LARGEST_UPLOAD
        )
    except (OSError, ValueError) as error:
        raise QuizmarkError(
            f"Cannot listen on {host}:{port}: {error}. Try another --port."
        ) from error
    if settings.broker_url:
        log.info("Marking needs workers: start them with `celery -A worker worker`.")
        work = start_schedule(resources, create_celery(resources), periodic)
    else:
        (work := EmbeddedWorker(settings, periodic)).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    log.info("Listening on http://%s:%d/webhook for %s.", host, port, settings.moodle_url)
    try:
        server.run()
    finally:
        if isinstance(work, EmbeddedWorker):
            work.stop()
    log.info("Stopped.")
