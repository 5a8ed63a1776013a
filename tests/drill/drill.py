"""Sends answers through the real service while everything around it fails."""

import itertools
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

from sqlalchemy.exc import OperationalError

from tests.drill.audit import faults, is_quiet
from tests.drill.machines import Machines
from tests.drill.network import ToMoodle, ToService
from tests.drill.people import People
from tests.running import SECRET, wait_for

SPELL_SECONDS = 1.5


def drill(site, seed, answers, shared, without_sweep=False, patience=180):
    """The faults that are left at the end, and a line on what was done."""
    chance = Random(seed)
    people = People(site, answers, chance)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        to_moodle = stack.enter_context(ToMoodle(site.url, Random(seed)))
        settings = {"sweep_seconds": 10**6} if without_sweep else {}
        machines = stack.enter_context(Machines(site, folder, shared, to_moodle.url, **settings))
        to_service = stack.enter_context(ToService(machines.url, Random(seed)))
        stack.callback(lambda: [way.shutdown() for way in (to_moodle, to_service)])
        site.connect(to_service.url, SECRET)
        stack.enter_context(site.cron_running())

        spells = [(to_moodle, fault) for fault in ("down", "slow", "mute", "mute")]
        spells += [(to_service, fault) for fault in ("lose", "shuffle")]
        harms = [*machines.harms().values(), *[lambda: machines.kill("web")] * (1 if shared else 2)]
        trials = chance.sample(spells + harms, len(spells + harms))
        share = len(people.to_come) // (len(trials) + 1)
        people.submit(1)
        with ThreadPoolExecutor(1) as teachers:
            over = threading.Event()
            marking = teachers.submit(_mark, people, machines, over)
            try:
                for trial in trials:
                    _undergo(trial, lambda: people.submit(share), machines, chance)
                    to_service.release()
            finally:
                over.set()
            marking.result()
        # The last events are lost for good, and no restart follows that would mend it.
        _settle(lambda: [], site, machines, people, patience)
        to_service.fault = "lose"
        people.submit(len(people.to_come))
        check = lambda: faults(site, machines.ledger, people)  # noqa: E731
        left = _settle(check, site, machines, people, 10 if without_sweep else patience)
        given = sum(map(bool, people.marks.values()))
        return left, f"{answers} answers, {len(trials) + 1} faults, {given} teachers' marks"


def _undergo(trial, submit, machines, chance):
    """A spell of a network fault, or one harm, with answers under way."""
    if callable(trial):
        submit()
        time.sleep(chance.uniform(0.1, SPELL_SECONDS))
        trial()
        wait_for(machines.is_serving, 60)  # or the next fault would meet nothing
        time.sleep(SPELL_SECONDS)
    else:
        way, way.fault = trial
        submit()
        time.sleep(SPELL_SECONDS)
        way.fault = None
    machines.revive()


def _mark(people, machines, over):
    for turn in itertools.count():
        people.mark_on_the_pages(machines.url) if turn % 2 else people.mark_in_moodle()
        if over.wait(0.3):
            return


def _settle(check, site, machines, people, patience):
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        machines.revive()
        with suppress(OperationalError):
            delivered = not any(site.waiting_events(one["quiz"]) for one in people.quizzes)
            if delivered and is_quiet(machines.ledger) and not check():
                return []
        time.sleep(0.5)
    return check() or ["work is still waiting"]
