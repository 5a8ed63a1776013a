"""`make demo`: a sample quiz through the real service, from the stand-in for Moodle."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from rich.console import Console
from rich.table import Table
from rich.text import Text
from sqlalchemy import select

from tests.contract.samples import sample_quiz
from tests.moodle_sites.stand_in import StandIn
from tests.questions.lesson import LESSON
from tests.running import environment, ledger_in, service, wait_for
from worker.grading.reasons import Reason
from worker.store.tables import Answer, Event

MINUTES = 30


def main():
    """Ends once the marks are printed, and leaves the pages up for a while."""
    printed, tell = os.pipe()
    if os.fork():
        os.close(tell)
        sys.exit(not os.read(printed, 1))
    os.setsid()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, _demo(folder):
        sys.stdout.flush()
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        os.write(tell, b"1")
        time.sleep(60 * MINUTES)


@contextmanager
def _demo(folder):
    console, site = Console(), StandIn()
    console.print("Moodle is played by a stand-in. The webhook, the job and the model are real.")
    questions, attempts = sample_quiz()
    site.add_material(course := site.make_course(), "resource", LESSON.name, LESSON.read_text())
    quiz = site.make_quiz(questions, course=course)["quiz"]
    site.person("teacher", course, "editingteacher")
    ledger = ledger_in(folder)
    quiet = {
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }
    with service(site, environment(site, folder), **quiet), site.cron_running():
        site.submit(quiz, attempts)
        wait_for(lambda: not site.outbox and not _rows(ledger, Event))
        _print_marks(console, questions, site.results(quiz), _rows(ledger, Answer))
        login = f"{site.url}/login/index.php?username=teacher&next=/local/quizmark/launch.php"
        print(f"The pages stay up for {MINUTES} minutes; `kill {os.getpid()}` ends them sooner.")
        print(f"Make a question bank:  {login}?courseid={course}")
        print(f"Mark the held answers: {login}?cmid={quiz}")
        yield


def _print_marks(console, questions, results, answers):
    stored = {(answer.attempt_id, answer.slot): answer for answer in answers}
    for number, question in enumerate(questions):
        title = Text(f"{question['text']}\nReference: {question['reference']}")
        table = Table("Answer", "Mark in Moodle", "Why", title=title, expand=True)
        for attempt in results["attempts"]:
            mark, answer = attempt["slots"][number]["mark"], stored[attempt["id"], number + 1]
            why = Reason(answer.decision.reason).explanation
            table.add_row(Text(answer.text), "held" if mark is None else f"{mark:g} of 1", why)
        console.print(table)


def _rows(ledger, table):
    with ledger() as session:
        return session.scalars(select(table)).all()


if __name__ == "__main__":
    main()
