"""`make demo`: a sample quiz through the real service, from the stand-in for Moodle."""

import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text
from sqlalchemy import select

from tests.moodle_sites.stand_in import StandIn
from tests.running import SECRET, environment, service, wait_for
from worker.grading.reasons import Reason
from worker.settings import Settings
from worker.sheets.formats import read_rows
from worker.store.database import open_ledger
from worker.store.tables import Answer, Event


def main():
    console, site = Console(), StandIn()
    console.print("Moodle is played by a stand-in. The webhook, the job and the model are real.")
    answers = defaultdict(list)
    for _, row in read_rows(Path(__file__).with_name("sample_quiz.jsonl")):
        answers[row["question"], row["reference"]].append(row["answer"])
    questions = [{"text": text, "reference": reference} for text, reference in answers]
    quiz = site.make_quiz(questions)["quiz"]
    texts = [question["text"] for question in questions]
    by_student = [
        dict(zip(texts, given, strict=True)) for given in zip(*answers.values(), strict=True)
    ]

    with tempfile.TemporaryDirectory() as folder:
        unset = {"database_url": None, "broker_url": None}
        known = {"moodle_url": site.url, "moodle_token": site.token, "webhook_secret": SECRET}
        ledger = open_ledger(Settings(data_dir=folder, **known, **unset))
        with service(site, environment(site, folder), stdout=subprocess.DEVNULL):
            site.submit(quiz, list(enumerate(by_student, 1)))
            site.deliver()
            wait_for(lambda: not _rows(ledger, Event))
        stored = {(answer.attempt_id, answer.slot): answer for answer in _rows(ledger, Answer)}

    for number, question in enumerate(questions):
        title = Text(f"{question['text']}\nReference: {question['reference']}")
        table = Table("Answer", "Mark in Moodle", "Why", title=title, expand=True)
        for attempt in site.results(quiz)["attempts"]:
            mark, answer = attempt["slots"][number]["mark"], stored[attempt["id"], number + 1]
            why = Reason(answer.decision.reason).explanation
            table.add_row(Text(answer.text), "held" if mark is None else f"{mark:g} of 1", why)
        console.print(table)


def _rows(ledger, table):
    with ledger() as session:
        return session.scalars(select(table)).all()


if __name__ == "__main__":
    main()
