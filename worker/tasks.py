"""The Celery application. Messages hold ids only, and losing one loses no work."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from celery import Celery

from worker.grading.grader import Grader
from worker.grading.model import Model
from worker.marking.sweep import sweep
from worker.marking.update import update_quiz
from worker.moodle.client import Moodle
from worker.runtime import collect_seldom
from worker.settings import Settings
from worker.store.database import Ledger, open_ledger
from worker.store.work import Terms, due_quizzes

UPDATE_QUIZ = "quizmark.update_quiz"
SWEEP = "quizmark.sweep"
TURN = 10  # seconds, after which a task takes up no further quiz
log = logging.getLogger(__name__)


class Resources:
    """Made on first use, so after the fork: ONNX sessions and connections do not survive one."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.running = threading.Lock()

    @cached_property
    def ledger(self) -> Ledger:
        return open_ledger(self.settings)

    @cached_property
    def moodle(self) -> Moodle:
        return Moodle.of(self.settings)

    @cached_property
    def grader(self) -> Grader:
        grader = Grader(Model.load(self.settings.model))
        collect_seldom()
        return grader


def create_celery(resources: Resources) -> Celery:
    broker = resources.settings.broker_url
    app = Celery("quizmark", broker=broker.get_secret_value() if broker else "memory://localhost")
    app.conf.update(
        task_default_queue="quizmark.grading",
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=bool(broker),
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_timeout": 10} if broker else {"polling_interval": 0.02},
    )

    settings = resources.settings
    terms = Terms(settings.lease_seconds, settings.moodle_calls)

    def update_task(quiz_id: int) -> None:
        tools, until = (resources.ledger, resources.moodle, resources.grader), time.time() + TURN
        with resources.running, _logged():
            # A message that found Moodle's places all taken is spent, so whoever frees one goes on.
            while update_quiz(*tools, quiz_id, terms) and broker and time.time() < until:
                with resources.ledger() as session:
                    if not (quiz_id := next(iter(due_quizzes(session)), 0)):
                        return

    def sweep_task() -> None:
        with _logged():
            sweep(resources.ledger, resources.moodle, settings.keep_days)

    app.task(name=UPDATE_QUIZ, shared=False)(update_task)
    app.task(name=SWEEP, shared=False)(sweep_task)
    return app


@contextmanager
def _logged() -> Iterator[None]:
    """Celery's own report of an error has its message, which might quote an answer."""
    try:
        yield
    except Exception:
        log.exception("A task failed. Its work waits in the ledger.")
