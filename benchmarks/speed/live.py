"""The rows that need a real Moodle, named by QUIZMARK_LIVE_URL and QUIZMARK_LIVE_DIR."""

import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.measures import QUIZMARK, Row, seconds, until
from benchmarks.speed.serving import Service, is_idle, serving
from tests.contract.banks import question
from tests.contract.samples import marks_for
from tests.contract.test_real_site_only import logged_in
from tests.moodle_sites.live import LiveSite
from tests.running import environment
from worker.banks.files import write_bank
from worker.marking.publish import MARKS_A_CALL
from worker.moodle.client import Moodle
from worker.moodle.messages import Mark, Result
from worker.store.tables import Attempt

LIVE = os.environ.get("QUIZMARK_LIVE_URL"), os.environ.get("QUIZMARK_LIVE_DIR")
CLASS, SINGLY, QUESTIONS, SUBMITS = 1000, 100, 3000, 100


def closing(inputs: Inputs) -> Iterator[Row]:
    site = LiveSite(*LIVE)
    moodle, attempts = Moodle(site.url, site.token), inputs.attempts(CLASS)
    bare, single = (_filled(site, inputs, some) for some in (attempts, attempts[: SINGLY // 5]))
    ours = _filled(site, inputs, attempts, moment="close")
    site.analyse()
    batched = _write(moodle, bare, MARKS_A_CALL)
    singly = _write(moodle, single, 1) * 5 * CLASS / SINGLY
    for quiz in (bare, single):
        site.configure(quiz, markingmode="off")
    site.drop_events()
    with serving(site) as service:
        service.settle()
        site.set_close(ours, -600)
        took = seconds(lambda: service.settle(0.05))
    pages = moodle.answers(ours, moodle.revisions(ours))
    written = sum(bool(one.marker) for page in pages for a in page.attempts for one in a.answers)
    detail = f"{took:.1f} s, with {written:,} marks written"
    # What a guard holds is not written, so the bare write is charged for as many marks only.
    batched, singly = (one * written / (5 * CLASS) for one in (batched, singly))
    work = "1,000 attempts of 5 essays from close to gradebook"
    yield Row(
        f"{work}, against the bare write",
        took / batched,
        "×",
        f"{detail}; {batched:.1f} s",
        None,
        1.25,
    )
    yield Row(
        "A call for each answer, against that", singly / took, "×", f"{SINGLY} calls timed", 12
    )


def submitting(inputs: Inputs) -> Iterator[Row]:
    site = LiveSite(*LIVE)
    course, modes = site.make_course(), ("everything", "off")
    on, off = (site.make_quiz(inputs.slots(), course=course, markingmode=m)["quiz"] for m in modes)
    browser = logged_in(site, "s1", course, "student")
    key = re.findall(r'"sesskey":"(\w+)"', browser.get(f"{site.url}/my/").text)[0]
    times: dict[int, list[float]] = {on: [], off: []}
    for turn, (_student, answers) in enumerate(inputs.attempts(SUBMITS)):
        for quiz in (on, off) if turn % 2 else (off, on):
            (number,) = site.submit(quiz, [(1, answers)], finish=False)
            form = {"attempt": number, "finishattempt": 1, "slots": "", "sesskey": key}
            address = f"{site.url}/mod/quiz/processattempt.php"
            reply = browser.post(address, form, allow_redirects=False)
            times[quiz].append(reply.elapsed.total_seconds())
    if site.waiting_events(on) < SUBMITS:
        raise RuntimeError("The attempts were not submitted.")
    with_it, without = map(statistics.median, times.values())
    detail = f"{1000 * with_it:.1f} and {1000 * without:.1f} ms, medians of {SUBMITS}"
    work = "A student's submit, with Quizmark on against off"
    yield Row(work, with_it / without, "×", detail, at_most=1.03)
    with serving(site) as service:
        service.settle()
        waits = []
        for attempt in inputs.attempts(9, first=1000):
            (number,) = site.submit(on, [attempt])
            site.drop_events()
            waits.append(seconds(partial(service.tell, on, number)))
        with site.cron_running():
            whole = [_wait_for_mark(service, on, one) for one in inputs.attempts(9, first=2000)]
    ours = statistics.median(waits)
    yield Row("One submission, from the webhook to Moodle", ours, "s", at_most=0.5)
    detail = "with cron kept alive; a cron that starts each minute adds up to 60 s"
    yield Row("Cron's share of the student's wait", statistics.median(whole) - ours, "s", detail)


def _wait_for_mark(service: Service, quiz: int, attempt: object) -> float:
    time.sleep(random.random())  # or each would meet cron at the same point of its round
    (number,) = service.site.submit(quiz, [attempt])

    def is_marked() -> bool:
        with service.ledger() as session:
            return bool(session.get(Attempt, (quiz, number))) and is_idle(service.ledger)

    return seconds(lambda: until(is_marked, 0.02))


def importing(inputs: Inputs) -> Iterator[Row]:
    site = LiveSite(*LIVE)
    texts = [answer.text for answer in inputs.answers(inputs.questions[0], QUESTIONS)]
    with tempfile.TemporaryDirectory() as folder:
        write_bank(
            [question(n, text) for n, text in enumerate(texts)], bank := Path(folder, "b.xml")
        )
        bare = QUESTIONS / site.time_bare_import(site.make_course(), str(bank))
        line = [str(QUIZMARK), "import", str(bank), "--course", str(site.make_course())]
        settings = environment(site, folder)
        ours = QUESTIONS / seconds(
            lambda: subprocess.run(line, env=settings, check=True, capture_output=True)
        )
    detail = f"{ours:.0f} and {bare:.0f} questions/s"
    yield Row(
        "`quizmark import`, against Moodle's bare importer", 100 * ours / bare, "%", detail, 80
    )


def _filled(site: Any, inputs: Inputs, attempts: Sequence[object], **settings: str) -> int:
    quiz: int = site.make_quiz(inputs.slots(), markingmode="everything", **settings)["quiz"]
    site.set_close(quiz, 36_000)
    site.submit(quiz, attempts)
    return quiz


def _write(moodle: Moodle, quiz: int, size: int) -> float:
    marks: list[Mark] = [
        mark for page in moodle.answers(quiz, moodle.revisions(quiz)) for mark in marks_for(page)
    ]

    def write() -> None:
        for start in range(0, len(marks), size):
            if set(moodle.save(quiz, marks[start : start + size]).results) != {Result.SAVED}:
                raise RuntimeError("Moodle did not save the marks.")

    return seconds(write)
