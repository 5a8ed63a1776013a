"""Gives each waiting bank a process of its own, so that no material can delay or harm grading."""

import logging
import multiprocessing
import os
import resource
import signal
import threading
import time

from sqlalchemy import select, update

from worker.banks.workshop import finish, work_on
from worker.moodle.client import Moodle
from worker.operations.logs import start_logging
from worker.settings import Settings
from worker.store.banks import Bank, Phase
from worker.store.database import Ledger, open_ledger

MOST_SECONDS = 900
MOST_MEMORY = 2 * 1024**3
LEASE_SECONDS = 30
TOO_MUCH = "The work failed, or took too much time or memory. Try less material."
log = logging.getLogger(__name__)


class Runner(threading.Thread):
    def __init__(self, settings: Settings, ledger: Ledger) -> None:
        super().__init__(name="banks", daemon=True)
        self._settings, self._ledger = settings, ledger

    def run(self) -> None:
        while True:
            try:
                while number := self._claim():
                    self._supervise(number)
            except Exception as error:  # noqa: BLE001 - it must outlive any outage
                log.error("Cannot work on the question banks: %s", type(error).__name__)
                time.sleep(5)
            time.sleep(0.25)

    def _claim(self) -> int | None:
        free = Bank.phase != Phase.IDLE, Bank.lease_until < time.time()
        with self._ledger.begin() as session:
            if oldest := session.scalar(select(Bank.id).where(*free).order_by(Bank.id).limit(1)):
                taken = update(Bank).where(Bank.id == oldest, *free).returning(Bank.id)
                return session.scalar(taken.values(lease_until=time.time() + LEASE_SECONDS))
        return None

    def _supervise(self, number: int) -> None:
        spawn = multiprocessing.get_context("spawn")
        child = spawn.Process(target=_confined, args=(self._settings, number), daemon=True)
        child.start()
        child.join(LEASE_SECONDS / 3)
        while child.is_alive():
            with self._ledger.begin() as session:
                ours = update(Bank).where(Bank.id == number, Bank.phase != Phase.IDLE)
                session.execute(ours.values(lease_until=time.time() + LEASE_SECONDS))
            child.join(LEASE_SECONDS / 3)
        # At shutdown the child is ended too. Its lease runs out, and the work starts again.
        time.sleep(1 if child.exitcode else 0)
        if child.exitcode:
            finish(self._ledger, number, TOO_MUCH)


def _confined(settings: Settings, number: int) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.alarm(MOST_SECONDS)
    start_logging()
    os.nice(5)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    try:
        work_on(open_ledger(settings), Moodle.of(settings), number)
    except Exception:
        log.exception("bank %d failed", number)
        raise SystemExit(1) from None
