"""`quizmark serve`: the web server, the schedule and, without a broker, the worker."""

import logging
import signal
import threading

from celery.worker import WorkController
from waitress.server import create_server

from webhook.app import create_app
from webhook.pages.banks import LARGEST_UPLOAD
from worker.dispatcher import start_schedule
from worker.errors import QuizmarkError
from worker.settings import Settings
from worker.tasks import Resources, create_celery

log = logging.getLogger(__name__)
STOP_SECONDS = 20


def serve(settings: Settings, host: str, port: int, periodic: bool) -> None:
    resources = Resources(settings)
    celery = create_celery(resources)
    # Requests are served only once the dispatcher below exists.
    app = create_app(resources, lambda: dispatcher.wake())
    try:
        server = create_server(
            app, host=host, port=port, threads=8, max_request_body_size=LARGEST_UPLOAD
        )
    except (OSError, ValueError) as error:
        raise QuizmarkError(
            f"Cannot listen on {host}:{port}: {error}. Try another --port."
        ) from error
    dispatcher = start_schedule(resources, celery, periodic)
    log.info("Marking with model %s.", resources.grader.version)
    if settings.broker_url:
        log.info("Marking needs workers: start them with `celery -A worker worker`.")
    else:
        celery.set_default()  # the current app is per thread, and the worker looks it up
        worker = WorkController(app=celery, pool_cls="solo", concurrency=1, without_heartbeat=True)
        threading.Thread(target=worker.start, name="worker", daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    log.info("Listening on http://%s:%d/webhook for %s.", host, port, settings.moodle_url)
    server.run()
    # Let a run end, so that its lease does not delay the next start.
    resources.running.acquire(timeout=STOP_SECONDS)
    log.info("Stopped.")
