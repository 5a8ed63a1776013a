"""Poisonous items, and the admin's stop."""

from contextlib import suppress
from unittest.mock import Mock

import pytest
from sqlalchemy import update

from tests.contract.samples import RIGHT, STACK, slots
from worker.grading.readings import Reader
from worker.moodle.messages import Result, Saved
from worker.moodle.replies import MoodleError
from worker.operations.status import retry, status_of
from worker.store.tables import Event, Quiz

POISON = {STACK["text"]: "A poisonous answer."}


class Death(BaseException):
    """Leaves the run as a killed process does: nothing is tidied."""


@pytest.fixture
def status(ledger):
    def status():
        with ledger() as session:
            return status_of(session)

    return status


@pytest.fixture
def run_again(run, ledger):
    def run_again(quiz):
        with ledger.begin() as session:
            session.execute(update(Event).values(due_at=0))
            session.execute(update(Quiz).values(lease_until=0))
        run(quiz)

    return run_again


def marks(site, quiz):
    return [slot["mark"] for slot in slots(site, quiz)]


@pytest.mark.parametrize("failure", [ValueError("A poisonous answer."), Death()])
def test_an_answer_that_breaks_the_grader_is_set_aside_and_can_be_retried(
    site, ledger, run_again, stored, status, monkeypatch, failure
):
    quiz, read = site.make_quiz([STACK])["quiz"], Reader.read
    ids = site.submit(quiz, [(1, RIGHT), (2, POISON), (3, RIGHT)])

    def choke(reader, question, texts):
        if POISON[STACK["text"]] in texts:
            raise failure
        return read(reader, question, texts)

    monkeypatch.setattr(Reader, "read", choke)
    for _ in range(5):
        with suppress(Death):
            run_again(quiz)
    assert marks(site, quiz) == [1, None, 1]
    assert [(one.attempt, one.slot) for one in status().failed] == [(ids[1], 1)]
    assert "poisonous" not in status().model_dump_json()
    assert (stored()[1].decision.reason, status().waiting) == ("set_aside", 0)
    monkeypatch.undo()
    with ledger.begin() as session:
        retry(session)
    run_again(quiz)
    assert (stored()[1].decision.reason, status().problems) == ("unsure", [])


def test_an_attempt_that_moodle_cannot_send_holds_up_no_other(
    site, moodle, run_again, status, monkeypatch
):
    quiz, answers = site.make_quiz([STACK])["quiz"], moodle.answers
    ids = site.submit(quiz, [(student, RIGHT) for student in range(1, 6)])

    def choke(quiz, attempts):
        if ids[2] in attempts:
            raise MoodleError("HTTP 500", passing=True)
        return answers(quiz, attempts)

    monkeypatch.setattr(moodle, "answers", choke)
    run_again(quiz)
    assert (marks(site, quiz), status().failed) == ([1, 1, None, 1, 1], [])
    run_again(quiz)
    run_again(quiz)
    assert [(one.attempt, one.reason) for one in status().failed] == [(ids[2], "HTTP 500")]
    assert status().waiting == 0


def test_no_attempt_is_blamed_while_moodle_is_down(site, moodle, run_again, status, monkeypatch):
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT)])
    monkeypatch.setattr(moodle, "answers", Mock(side_effect=MoodleError("Down.", passing=True)))
    for _ in range(5):
        run_again(quiz)
    assert (status().failed, status().last_error) == ([], f"Quiz {quiz}: Down.")
    monkeypatch.undo()
    run_again(quiz)
    assert (marks(site, quiz), status().waiting, status().problems) == ([1], 0, [])


def test_a_mark_that_moodle_keeps_failing_to_save_is_left_to_the_teacher(
    site, moodle, run_again, stored, status, monkeypatch
):
    quiz = site.make_quiz([STACK])["quiz"]
    (attempt,) = site.submit(quiz, [(1, RIGHT)])
    save = Mock(return_value=Saved(results=[Result.FAILED], gradebooklocked=False))
    monkeypatch.setattr(moodle, "save", save)
    for _ in range(7):
        run_again(quiz)
    assert (save.call_count, stored()[0].state, status().failed_count) == (5, "left", 1)
    site.mark(quiz, attempt, 1, 1)
    run_again(quiz)
    assert status().problems == []


def test_an_admins_stop_holds_even_a_batch_that_is_under_way(site, moodle, run, monkeypatch):
    quiz, save = site.make_quiz([STACK])["quiz"], moodle.save
    site.submit(quiz, [(1, RIGHT)])
    monkeypatch.setattr(moodle, "save", lambda *sent: site.stop_marking(True) or save(*sent))
    run(quiz)
    run(quiz)
    monkeypatch.undo()
    held = marks(site, quiz)
    site.stop_marking(False)
    run(quiz)
    assert (held, marks(site, quiz)) == ([None], [1])
