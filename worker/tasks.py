"""The Celery application. Messages hold ids only, and losing one loses no work."""

import logging
import threading
from functools import cached_property

from celery import Celery

from worker.grading.grader import Grader
from worker.grading.model import Model
from worker.marking.sweep import sweep
from worker.marking.update import update_quiz
from worker.moodle.client import Moodle
from worker.moodle.replies import MoodleError
from worker.settings import Settings
from worker.store.database import Ledger, open_ledger

UPDATE_QUIZ = "quizmark.update_quiz"
SWEEP = "quizmark.sweep"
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
        return Moodle(self.settings.moodle_url, self.settings.moodle_token.get_secret_value())

    @cached_property
    def grader(self) -> Grader:
        return Grader(Model.load(self.settings.model))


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

    def update_task(quiz_id: int) -> None:
        with resources.running:
            update_quiz(resources.ledger, resources.moodle, resources.grader, quiz_id)

    def sweep_task() -> None:
        try:
            sweep(resources.ledger, resources.moodle)
        except MoodleError as error:
            log.error("Cannot list Moodle's quizzes: %s", error)

    app.task(name=UPDATE_QUIZ, shared=False)(update_task)
    app.task(name=SWEEP, shared=False)(sweep_task)
    return app
