"""Backup, restore and upgrade, as the manual gives them."""

import sqlite3
import subprocess
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
from sqlalchemy import func, select

from tests import servers
from tests.contract.samples import RIGHT, STACK, slots
from tests.running import QUIZMARK, environment, ledger_in
from worker.marking.sweep import sweep
from worker.marking.update import update_quiz
from worker.moodle.client import Moodle
from worker.review.record import record_of
from worker.store.banks import Bank
from worker.store.tables import Answer

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    with servers.PostgreSQL() if request.param == "postgresql" else nullcontext() as server:
        yield server and server.url


def client(name, url, *arguments):
    command = [servers.program(name, "postgresql"), "--dbname", url, *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def test_an_older_backup_is_restored_and_no_mark_is_given_twice(site, grader, tmp_path, url):
    quiz, moodle, copy = (
        site.make_quiz([STACK])["quiz"],
        Moodle(site.url, site.token),
        tmp_path / "c",
    )

    def submit_and_mark(student, folder):
        ledger = ledger_in(folder, database_url=url)
        site.submit(quiz, [(student, RIGHT)])
        sweep(ledger, moodle)
        update_quiz(ledger, moodle, grader, quiz)
        with ledger() as session:
            answers = session.scalars(select(Answer).order_by(Answer.attempt_id))
            return [answer.decision.reason for answer in answers]

    submit_and_mark(1, tmp_path)
    if url:
        client("pg_dump", url, "--format=custom", "--file", copy)
    else:
        subprocess.run([*QUIZMARK, "backup", copy], env=environment(site, tmp_path), check=True)
    submit_and_mark(2, tmp_path)
    (restored := tmp_path / "restored").mkdir()
    if url:
        client("pg_restore", url, "--clean", "--single-transaction", copy)
    else:
        copy.rename(restored / "ledger.sqlite")
    assert submit_and_mark(3, restored) == ["same_as_reference", "restored", "same_as_published"]
    assert [(one["mark"], one["gradings"]) for one in slots(site, quiz)] == [(1, 1)] * 3


def test_a_ledger_of_the_first_release_opens_whole(tmp_path, url):
    if url:
        client("psql", url, "--set=ON_ERROR_STOP=1", "--file", RELEASED / "0001-postgresql.sql")
    else:
        with closing(sqlite3.connect(tmp_path / "ledger.sqlite")) as database:
            database.executescript((RELEASED / "0001-sqlite.sql").read_text())
    with ledger_in(tmp_path, database_url=url)() as session:
        for table in Bank.metadata.sorted_tables:
            session.execute(select(table)).all()
        records = [
            record_of(session, one) for one in session.scalars(select(Answer).order_by("id"))
        ]
        assert session.scalar(select(func.count(Bank.id))) == 1
    assert [(one["state"], one["decisions"][-1]["score"]) for one in records[:2]] == [
        ("published", 1),
        ("teacher", 0.5),
    ]
    assert records[1]["teachers_actions"][0]["comment"] == "Which end?"
