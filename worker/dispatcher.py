"""The schedule: wakes Celery for whatever the ledger says is due."""

import logging
import math
import threading
import time

from celery import Celery

from worker.banks.runner import Runner
from worker.store.work import due_quizzes
from worker.tasks import SWEEP, UPDATE_QUIZ, Resources

TICK_SECONDS = 0.5
LEAST_PAUSE = 0.03  # so that a flood of events makes few queries
log = logging.getLogger(__name__)


class Dispatcher(threading.Thread):
    """A thread of its own, so that a request never waits for the broker."""

    def __init__(self, resources: Resources, celery: Celery, periodic: bool) -> None:
        super().__init__(name="dispatcher", daemon=True)
        self._ledger, self._settings = resources.ledger, resources.settings
        self._celery = celery
        self._next_sweep = 0.0 if periodic else math.inf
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
                time.sleep(self._settings.lease_seconds / 6)
            time.sleep(LEAST_PAUSE)
            self._woken.wait(TICK_SECONDS)

    def dispatch(self) -> None:
        now = time.monotonic()
        with self._ledger() as session:
            due = due_quizzes(session)
        # A message that has led to no run in a lease's time is taken as lost.
        recent = now - self._settings.lease_seconds
        self._sent = {work: at for work, at in self._sent.items() if at > recent}
        for work in due.items():
            if work not in self._sent:
                self._celery.send_task(UPDATE_QUIZ, [work[0]])
                self._sent[work] = now
        if now >= self._next_sweep:
            self._celery.send_task(SWEEP, expires=self._settings.sweep_seconds)
            self._next_sweep = now + self._settings.sweep_seconds


def start_schedule(resources: Resources, celery: Celery, periodic: bool) -> Dispatcher:
    """Several may run at once, since all work is claimed in the ledger."""
    (dispatcher := Dispatcher(resources, celery, periodic)).start()
    if periodic:
        Runner(resources.settings, resources.ledger).start()
    return dispatcher
