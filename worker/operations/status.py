"""What waits and what has failed. It holds ids, and nothing that a student wrote."""

import time
from importlib.metadata import version

from pydantic import BaseModel
from sqlalchemy import delete, exists, func, select, update
from sqlalchemy.orm import Session

from worker.store.tables import MOST_TRIES, Answer, Event, Failure, Quiz, State, Sweep
from worker.store.work import owe

OVERDUE_SECONDS = 600
FAILED_LISTED = 100


class Failed(BaseModel):
    quiz: int
    attempt: int
    slot: int  # 0: the whole attempt
    reason: str


class Status(BaseModel):
    release: str
    waiting: int
    age: int
    last_error: str | None
    failed_count: int
    failed: list[Failed]
    problems: list[str]


def status_of(session: Session) -> Status:
    backlog = select(func.count(Event.id), func.min(Event.received_at))
    waiting, oldest = session.execute(backlog).one()
    age = int(time.time() - oldest) if oldest else 0
    troubled = select(Quiz).where(Quiz.last_error.is_not(None)).order_by(Quiz.failures.desc())
    errors = [f"Quiz {one.id}: {one.last_error}" for one in session.scalars(troubled.limit(5))]
    errors = [*filter(None, session.scalars(select(Sweep.error))), *errors]
    unmarked = exists().where(
        (Answer.quiz_id == Failure.quiz_id) & (Answer.attempt_id == Failure.attempt_id),
        (Answer.slot == Failure.slot) & (Answer.state != State.TEACHER),
    )
    aside = select(Failure).where(Failure.tries >= MOST_TRIES, (Failure.slot == 0) | unmarked)
    count = session.execute(aside.with_only_columns(func.count(Failure.slot))).scalar_one()
    newest = session.scalars(aside.order_by(Failure.failed_at.desc()).limit(FAILED_LISTED))
    problems = list(errors)
    if age > OVERDUE_SECONDS:
        hint = "" if errors else " Check that the workers and the broker are running."
        problems.append(f"Work has waited in the service for {age // 60} minutes.{hint}")
    if count:
        problems.append(f"Set aside after repeated failures, and left to the teacher: {count}.")
    return Status(
        release=version("quizmark"),
        waiting=waiting,
        age=age,
        last_error=errors[0] if errors else None,
        failed_count=count,
        failed=[
            Failed(quiz=one.quiz_id, attempt=one.attempt_id, slot=one.slot, reason=one.reason)
            for one in newest
        ],
        problems=problems,
    )


def retry(session: Session) -> None:
    """Brings back what was set aside, and ends the pauses after failures."""
    aside = session.execute(delete(Failure).returning(Failure.quiz_id, Failure.attempt_id)).all()
    for quiz, attempt in aside:
        ours = update(Answer).filter_by(quiz_id=quiz, attempt_id=attempt)
        session.execute(ours.values(refusals=0))
    owe(session, [("retry", quiz, attempt) for quiz, attempt in aside])
    troubled = session.scalars(select(Quiz.id).where(Quiz.last_error.is_not(None)))
    owe(session, [("retry", quiz, None) for quiz in troubled])
