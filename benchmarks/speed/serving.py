"""The running service, behind the stand-in for Moodle: webhook, job, pages and workers."""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import requests
from sqlalchemy import func, select
from standardwebhooks.webhooks import Webhook

from benchmarks.speed.commands import gain_of_two_processes
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.measures import Row, seconds, until
from tests import running, servers
from tests.moodle_sites.stand_in import StandIn, signed_headers
from tests.moodle_sites.stand_in_pages import launch_address
from worker.store.database import Ledger
from worker.store.tables import Event
from worker.store.work import owe

RATE, LOAD_SECONDS = 200, 5
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Service:
    def __init__(self, site: Any, url: str, ledger: Ledger) -> None:
        self.site, self.url, self.ledger = site, url, ledger

    def settle(self, pause: float = 0.005) -> None:
        """Delivers what waits in Moodle, and returns when all of it is done."""
        self.site.deliver()
        while isinstance(self.site, StandIn) and self.site.outbox:
            self.site.deliver()
        until(lambda: is_idle(self.ledger), pause)

    def tell(self, quiz: int, attempt: int) -> None:
        """As cron would, but without the time that PHP takes to start."""
        event = {"type": "attempt.submitted", "quiz": quiz, "attempt": attempt}
        body = json.dumps({"site": self.site.url, "events": [event]})
        headers = signed_headers(Webhook(running.SECRET), body)
        requests.post(f"{self.url}/webhook", body, headers=headers, timeout=10).raise_for_status()
        until(lambda: is_idle(self.ledger))


def is_idle(ledger: Ledger) -> bool:
    with ledger() as session:
        return not session.scalar(select(func.count(Event.id)))


@contextmanager
def serving(site: Any) -> Iterator[Service]:
    with tempfile.TemporaryDirectory() as folder:
        settings = running.environment(site, folder, sweep_seconds=3600)
        with running.service(site, settings, **QUIET) as url:
            yield Service(site, url, running.ledger_in(folder))


def submissions(inputs: Inputs) -> Iterator[Row]:
    with serving(site := StandIn()) as service:
        empty, full = (site.make_quiz(inputs.slots(), markingmode="everything") for _ in range(2))
        site.submit(full["quiz"], inputs.attempts(5000))
        took = seconds(lambda: service.settle(0.1))
        yield Row("5,000 attempts of 5 essays, with the stand-in", 25_000 / took, "answers/s")
        costs: dict[int, list[float]] = {empty["quiz"]: [], full["quiz"]: []}
        for attempt in inputs.attempts(9, first=9000):
            for quiz, some in costs.items():
                site.submit(quiz, [attempt])
                some.append(seconds(service.settle))
        first, later = map(statistics.median, costs.values())
        detail = f"{1000 * later:.0f} and {1000 * first:.0f} ms"
        yield Row(
            "One more submission to 5,000, against to none", later / first, "×", detail, None, 2
        )


def webhook(inputs: Inputs) -> Iterator[Row]:
    with serving(site := StandIn()) as service:
        quiz = site.make_quiz(inputs.slots(), markingmode="everything")["quiz"]
        ids = site.submit(quiz, inputs.attempts(2000))
        while site.outbox:
            site.deliver()
        order = [service.url, site.url, running.SECRET, quiz, ids[: RATE * LOAD_SECONDS], RATE]
        load = [sys.executable, "-m", "benchmarks.speed.load", json.dumps(order)]
        waits, refused = json.loads(subprocess.check_output(load))
        if is_idle(service.ledger):
            raise RuntimeError("Grading ended before the load did.")
    slowest = float("inf") if refused else 1000 * statistics.quantiles(waits, n=100)[-1]
    detail = f"median {1000 * statistics.median(waits):.0f} ms, {refused} of {len(waits)} lost"
    yield Row(f"The webhook's p99 at {RATE}/s, while grading", slowest, "ms", detail, at_most=50)


def pages(inputs: Inputs) -> Iterator[Row]:
    with serving(site := StandIn()) as service, requests.Session() as browser:
        made = site.make_quiz(inputs.slots(), markingmode="suggest")
        site.submit(made["quiz"], inputs.attempts(500))
        service.settle()
        teacher, scope = site.person("teacher", made["course"], "teacher"), f"quiz/{made['quiz']}"
        page = browser.get(launch_address(site.url, service.url, running.SECRET, teacher, scope))
        overview = seconds(lambda: browser.get(page.url), best_of=3)
        queue = page.url + re.findall(r"question/\w+", page.text)[0]
        shown, waits = browser.get(queue).text, []
        for turn in range(60):
            form = dict(re.findall(r'name="(form_token|answers)" value="(.*?)"', shown))
            reply = browser.post(f"{queue}/mark", form | {"mark": turn % 3 / 2})
            shown = reply.text
            waits.append(sum(one.elapsed.total_seconds() for one in [*reply.history, reply]))
            time.sleep(0.2)
    detail = f"slowest of 60: {1000 * max(waits):.0f} ms; the overview: {1000 * overview:.0f} ms"
    middle = 1000 * statistics.median(waits)
    yield Row("A mark to the next answer, in a class of 500", middle, "ms", detail, at_most=200)


def workers(inputs: Inputs) -> Iterator[Row]:
    (one, memory), (two, _) = (_on_redis(inputs, count) for count in (1, 2))
    detail = (
        f"{two:.1f} and {one:.1f} s; two `grade` commands: {gain_of_two_processes(inputs):.2f} ×"
    )
    yield Row("Two workers against one", one / two, "×", detail, 1.7)
    yield Row("A grading worker's peak memory", memory, "MB", at_most=250)


def _on_redis(inputs: Inputs, count: int) -> tuple[float, float]:
    """Long answers, suggested only, so that scoring is the bottleneck."""
    site = StandIn()
    with ExitStack() as stack:
        broker, database = (
            stack.enter_context(servers.Redis()),
            stack.enter_context(servers.PostgreSQL()),
        )
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        urls = {"broker_url": broker.url, "database_url": database.url}
        settings = running.environment(site, folder, sweep_seconds=3600, **urls)
        started = [
            stack.enter_context(running.process(servers.worker_command(n), env=settings, **QUIET))
            for n in range(count)
        ]
        stack.enter_context(running.service(site, settings, **QUIET))
        ledger = running.ledger_in(folder, **urls)

        def mark(quizzes: int, attempts: int) -> float:
            made = [site.make_quiz(inputs.slots(), markingmode="suggest") for _ in range(quizzes)]
            for quiz in made:
                parts = zip(*(inputs.attempts(attempts) for _ in range(4)), strict=True)
                site.submit(quiz["quiz"], [_joined(some) for some in parts])
            with ledger.begin() as session:
                owe(session, [("bench", quiz["quiz"], None) for quiz in made])
            return seconds(lambda: until(lambda: is_idle(ledger), 0.1))

        mark(8, 30)  # so that every worker has loaded its model
        took = mark(8, 150)
        child = (
            Path(f"/proc/{started[0].pid}/task/{started[0].pid}/children").read_text().split()[0]
        )
        peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{child}/status").read_text())[0]
    return took, int(peak) / 1024


def _joined(attempts: tuple[tuple[int, dict[str, str]], ...]) -> tuple[int, dict[str, str]]:
    student, first = attempts[0]
    return student, {text: " ".join(given[text] for _, given in attempts) for text in first}
