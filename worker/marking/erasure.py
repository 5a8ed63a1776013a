"""Erasing on request, and when the time for keeping has run out."""

import time

from sqlalchemy import delete, select, tuple_
from sqlalchemy.orm import Session

from worker.store.banks import Bank
from worker.store.tables import Answer, Attempt, Claim, Quiz, Visit
from worker.store.work import owe


def erase_user(session: Session, user: int) -> None:
    """Their answers go, with all that was learned from them, once Moodle confirms they are gone."""
    for table in (Bank, Visit, Claim):
        session.execute(delete(table).filter_by(teacher_id=user))
    theirs = session.execute(select(Attempt.quiz_id, Attempt.id).filter_by(student_id=user))
    owe(session, [("user.erased", quiz, attempt) for quiz, attempt in theirs])


def erase_course(session: Session, course: int) -> None:
    session.execute(delete(Bank).filter_by(course_id=course))
    quizzes = session.scalars(select(Quiz.id).filter_by(course_id=course))
    owe(session, [("course.erased", quiz, None) for quiz in quizzes])


def erase_older_than(session: Session, days: float) -> None:
    """The attempts' own rows stay, so that their answers are not fetched again."""
    limit = time.time() - days * 24 * 3600
    old = select(Attempt.quiz_id, Attempt.id).where(Attempt.finished_at < limit)
    session.execute(delete(Answer).where(tuple_(Answer.quiz_id, Answer.attempt_id).in_(old)))
    session.execute(delete(Bank).where(Bank.created_at < limit))
