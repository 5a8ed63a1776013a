"""Finds the one attempt or answer that makes a run fail, and sets it aside so the rest go on."""

import logging
import time
from collections.abc import Sequence

from sqlalchemy import delete, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from worker.grading.grader import Grader
from worker.grading.reasons import Reason
from worker.marking.intake import record
from worker.moodle.client import IDS_A_CALL, Moodle
from worker.moodle.replies import MoodleError
from worker.store import precedents
from worker.store.tables import MOST_TRIES, Answer, Failure, Quiz, for_grader
from worker.store.work import Lease, LeaseLostError, owe

NOT_THE_ITEMS_FAULT = (LeaseLostError, OperationalError)
log = logging.getLogger(__name__)


def read_attempts(lease: Lease, moodle: Moodle, attempts: Sequence[int]) -> None:
    for start in range(0, len(attempts), IDS_A_CALL):
        _read_or_halve(lease, moodle, attempts[start : start + IDS_A_CALL])


def screen(lease: Lease, grader: Grader) -> None:
    """Grades each answer alone, noting first which: an answer may kill the worker outright."""
    with lease.transaction() as session:
        if suspect := session.get_one(Quiz, lease.quiz_id).suspect:
            _set_answer_aside(session, suspect, "Reading this answer ended the worker's process.")
        answers = session.scalars(select(Answer).filter_by(quiz_id=lease.quiz_id)).all()
        asked = precedents.questions(session, lease.quiz_id, {a.question_key for a in answers})
    ours = update(Quiz).filter_by(id=lease.quiz_id)
    for answer in answers:
        with lease.transaction() as session:
            session.execute(ours.values(suspect=answer.id))
        try:
            grader.grade([for_grader(answer, asked[answer.question_key])])
        except Exception as error:
            log.exception("quiz %d, attempt %d: unreadable", lease.quiz_id, answer.attempt_id)
            with lease.transaction() as session:
                _set_answer_aside(session, answer.id, describe(error))
    with lease.transaction() as session:
        session.execute(ours.values(suspect=None, runs_begun=1))


def set_aside(session: Session, answer: Answer, reason: str) -> None:
    place = {"quiz_id": answer.quiz_id, "attempt_id": answer.attempt_id, "slot": answer.slot}
    session.merge(Failure(**place, reason=reason, tries=MOST_TRIES, failed_at=time.time()))


def describe(error: Exception) -> str:
    """Only the type: another library's message might quote an answer."""
    known = isinstance(error, MoodleError)
    return str(error) if known else f"Unexpected {type(error).__name__}; see the log."


def _set_answer_aside(session: Session, number: int, reason: str) -> None:
    if answer := session.get(Answer, number):
        answer.unseen, answer.basis = Reason.SET_ASIDE, ""
        set_aside(session, answer, reason)


def _read_or_halve(lease: Lease, moodle: Moodle, attempts: Sequence[int]) -> None:
    try:
        for page in moodle.answers(lease.quiz_id, attempts):
            with lease.transaction() as session:
                record(session, lease.quiz_id, page)
                mended = Failure.attempt_id.in_(attempts) & (Failure.slot == 0)
                over = mended | Failure.attempt_id.in_(page.gone)
                session.execute(delete(Failure).where(Failure.quiz_id == lease.quiz_id, over))
    except NOT_THE_ITEMS_FAULT:
        raise
    except Exception as error:
        # If Moodle fails at this too, no attempt is to blame.
        list(moodle.answers(lease.quiz_id, [0]))
        if len(attempts) == 1:
            log.exception("quiz %d, attempt %d: unreadable", lease.quiz_id, attempts[0])
            _count_failure(lease, attempts[0], describe(error))
            return
        for half in attempts[: len(attempts) // 2], attempts[len(attempts) // 2 :]:
            _read_or_halve(lease, moodle, half)


def _count_failure(lease: Lease, attempt: int, reason: str) -> None:
    with lease.transaction() as session:
        failure = session.merge(Failure(quiz_id=lease.quiz_id, attempt_id=attempt, slot=0))
        failure.tries = (failure.tries or 0) + 1
        failure.reason, failure.failed_at = reason, time.time()
        if failure.tries < MOST_TRIES:
            owe(session, [("unreadable", lease.quiz_id, attempt)], lease.terms.pause(failure.tries))
