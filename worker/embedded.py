"""The schedule and the worker for a service without a broker, in a process beside the web server:
there scoring cannot slow the webhook, and a crash cannot stop it."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from celery.worker import WorkController

from worker.dispatcher import start_schedule
from worker.operations.logs import start_logging
from worker.settings import Settings
from worker.tasks import Resources, create_celery

STOP_SECONDS = 20
log = logging.getLogger(__name__)


class EmbeddedWorker(threading.Thread):
    def __init__(self, settings: Settings, periodic: bool) -> None:
        super().__init__(name="embedded", daemon=True)
        self._arguments, self._stopping = (settings, periodic), False
        self._spawn = multiprocessing.get_context("spawn")
        self._heard, self._bell = self._spawn.Pipe(duplex=False)
        os.set_blocking(self._bell.fileno(), False)

    def wake(self) -> None:
        with suppress(OSError):  # a full pipe will wake it as well
            os.write(self._bell.fileno(), b".")

    def run(self) -> None:
        while not self._stopping:
            child = self._spawn.Process(target=_work, args=(*self._arguments, self._heard))
            child.start()
            child.join()
            if not self._stopping:
                log.error("The worker ended with code %s, and is started again.", child.exitcode)
                time.sleep(1)

    def stop(self) -> None:
        self._stopping = True
        self._bell.close()
        self.join()


def _work(settings: Settings, periodic: bool, heard: Connection) -> None:
    """Until the pipe closes, as it also does if the web server is killed."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    os.nice(5)
    # SQLite gives up the interpreter at each row, and keeps its lock until it gets it back.
    sys.setswitchinterval(0.0005)
    start_logging()
    resources = Resources(settings)
    log.info("Marking with model %s.", resources.grader.version)
    celery = create_celery(resources)
    celery.set_default()  # the current app is per thread, and the worker looks it up
    worker = WorkController(app=celery, pool_cls="solo", concurrency=1, without_heartbeat=True)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    dispatcher = start_schedule(resources, celery, periodic)
    while os.read(heard.fileno(), 4096):
        dispatcher.wake()
    # Let a run end, so that its lease does not delay the next start.
    resources.running.acquire(timeout=STOP_SECONDS)
    for bank in multiprocessing.active_children():
        bank.kill()
    os._exit(0)
