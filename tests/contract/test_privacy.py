"""Erasing in Moodle erases in the service, and nothing that watches the service sees a student."""

import json
import re
import subprocess
import time

import pytest
import requests
from sqlalchemy import select, update

from tests.contract.samples import STACK, slots
from tests.running import environment, ledger_in, service, wait_for
from worker.marking.sweep import sweep
from worker.store import precedents
from worker.store.banks import Bank
from worker.store.tables import Answer, Attempt, Question

SIGNED = ("status", "retry", "doctor", "export")
SAID = {STACK["text"]: "A heap of zebras."}


@pytest.fixture
def running(site, tmp_path):
    site.switch_all_off()
    with service(site, environment(site, tmp_path), stdout=subprocess.DEVNULL) as url:
        yield url


def rows(folder, table, made):
    with ledger_in(folder)() as session:
        return session.scalars(select(table).filter_by(quiz_id=made["quiz"])).all()


def marked_class(site, folder):
    made = site.make_quiz([STACK])
    first, _ = site.submit(made["quiz"], [(901, SAID), (2, {STACK["text"]: "A pile."})])
    site.mark(made["quiz"], first, 1, 0.5)
    site.deliver()
    wait_for(lambda: [one.state for one in rows(folder, Answer, made)] == ["teacher", "held"])
    return made


@pytest.mark.usefixtures("running")
def test_a_deleted_user_leaves_no_answer_and_no_lesson(site, tmp_path):
    made = marked_class(site, tmp_path)
    site.delete_user(901)
    site.deliver()
    wait_for(lambda: [one.text for one in rows(tmp_path, Answer, made)] == ["A pile."])
    with ledger_in(tmp_path)() as session:
        assert precedents.taught(session, made["quiz"], made["course"], [], []) == {}


@pytest.mark.usefixtures("running")
def test_a_deleted_course_leaves_nothing(site, tmp_path):
    course = (made := marked_class(site, tmp_path))["course"]
    with ledger_in(tmp_path).begin() as session:
        about = {"title": "", "count": 1, "mix": {}, "created_at": 0, "phase": "idle"}
        session.add(Bank(course_id=course, teacher_id=1, **about))
    site.delete_course(course)
    site.deliver()
    wait_for(lambda: not any(rows(tmp_path, one, made) for one in (Answer, Attempt, Question)))
    with ledger_in(tmp_path)() as session:
        assert session.scalar(select(Bank)) is None


def test_answers_past_their_time_are_erased_and_not_fetched_again(
    site, ledger, moodle, run, stored
):
    quiz = site.make_quiz([STACK])["quiz"]
    old, new = site.submit(quiz, [(1, {STACK["text"]: STACK["reference"]}), (2, SAID)])
    run(quiz)
    run(quiz)
    with ledger.begin() as session:
        session.execute(update(Attempt).filter_by(id=old).values(finished_at=time.time() - 3e5))
    sweep(ledger, moodle, keep_days=3)
    run(quiz)
    assert [one.attempt_id for one in stored()] == [new]
    assert slots(site, quiz)[0]["mark"] == 1


def test_health_metrics_and_logs_hold_counts_and_no_answers_or_secrets(site, tmp_path):
    site.switch_all_off()
    settings = environment(site, tmp_path)
    with (tmp_path / "log").open("w") as log, service(site, settings, stderr=log) as url:
        marked_class(site, tmp_path)
        seen = "".join(
            requests.get(f"{url}/{path}", timeout=9).text for path in ("health", "metrics")
        )
        unsigned = [requests.post(f"{url}/{path}", timeout=9) for path in SIGNED]
    lines = (tmp_path / "log").read_text().splitlines()
    assert re.search(r'quizmark_answers{state="held"} [1-9]', seen)
    assert {reply.status_code for reply in unsigned} == {401}
    assert json.loads(lines[-1])["message"] == "Stopped."
    assert all(json.loads(line).keys() >= {"level", "timestamp"} for line in lines)
    for private in ("zebras", site.token, settings["QUIZMARK_WEBHOOK_SECRET"]):
        assert private not in seen + "".join(lines)
