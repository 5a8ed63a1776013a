"""The schedule: wakes Celery for whatever the ledger says is due."""

import logging
import threading
import time

from celery import Celery

from worker.store.database import Ledger
from worker.store.work import due_quizzes
from worker.tasks import SWEEP, UPDATE_QUIZ

TICK_SECONDS = 0.5
# A message that has led to no run by then is taken as lost.
RESEND_SECONDS = 30
log = logging.getLogger(__name__)


class Dispatcher(threading.Thread):
    """A thread of its own, so that a request never waits for the broker."""

    def __init__(self, ledger: Ledger, celery: Celery, sweep_seconds: float) -> None:
        super().__init__(name="dispatcher", daemon=True)
        self._ledger = ledger
        self._celery = celery
        self._sweep_seconds = sweep_seconds
        self._next_sweep = 0.0
        self._sent: dict[tuple[int, float], float] = {}
        self._woken = threading.Event()

    def wake(self) -> None:
        self._woken.set()

    def run(self) -> None:
        while True:
            self._woken.clear()
            try:
                self.dispatch()
            except Exception as error:  # noqa: BLE001 - the schedule must outlive any outage
                log.error("Cannot wake the workers; the work waits in the ledger: %s", error)
                time.sleep(5)
            self._woken.wait(TICK_SECONDS)

    def dispatch(self) -> None:
        now = time.monotonic()
        with self._ledger() as session:
            due = due_quizzes(session)
        self._sent = {work: at for work, at in self._sent.items() if at > now - RESEND_SECONDS}
        for work in due.items():
            if work not in self._sent:
                self._celery.send_task(UPDATE_QUIZ, [work[0]])
                self._sent[work] = now
        if now >= self._next_sweep:
            self._celery.send_task(SWEEP, expires=self._sweep_seconds)
            self._next_sweep = now + self._sweep_seconds
