"""The work owed, and the lease that keeps two runs off one quiz."""

import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from worker.store.database import Ledger
from worker.store.tables import Event, Quiz

LEASE_SECONDS = 120
EVENTS_A_RUN = 10_000
FIRST_PAUSE = 5
LONGEST_PAUSE = 300


class LeaseLostError(Exception):
    """The lease ran out and another run has taken the quiz."""


def owe(session: Session, events: Iterable[tuple[str, int, int | None]], delay: float = 0) -> None:
    """Record (type, quiz, attempt) as places to look."""
    now = time.time()
    times = {"received_at": now, "due_at": now + delay}
    rows = [{"type": kind, "quiz_id": quiz, "attempt_id": at} | times for kind, quiz, at in events]
    if rows:
        session.execute(insert(Event).execution_options(render_nulls=True), rows)


def due_quizzes(session: Session) -> dict[int, float]:
    """The quizzes with work due and no run under way, each with the time its newest fell due."""
    now = time.time()
    leased = select(Quiz.id).where(Quiz.lease_until > now)
    due = select(Event.quiz_id, func.max(Event.due_at)).group_by(Event.quiz_id)
    rows = session.execute(due.where(Event.due_at <= now, Event.quiz_id.not_in(leased)))
    return dict(rows.all())


def ensure_quiz(ledger: Ledger, quiz_id: int) -> None:
    with suppress(IntegrityError), ledger.begin() as session:
        if session.get(Quiz, quiz_id) is None:
            session.add(Quiz(id=quiz_id))


@dataclass(frozen=True)
class Lease:
    ledger: Ledger
    quiz_id: int
    token: str

    @classmethod
    def claim(cls, ledger: Ledger, quiz_id: int) -> "Lease | None":
        ensure_quiz(ledger, quiz_id)
        token, now = secrets.token_hex(16), time.time()
        free = update(Quiz).where(Quiz.id == quiz_id, Quiz.lease_until <= now)
        with ledger.begin() as session:
            taken = free.values(lease_token=token, lease_until=now + LEASE_SECONDS)
            claimed = session.scalar(taken.returning(Quiz.id))
        return None if claimed is None else cls(ledger, quiz_id, token)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Renews the lease in the same transaction, so a run that lost it can write nothing."""
        with self.ledger.begin() as session:
            ours = update(Quiz).where(Quiz.id == self.quiz_id, Quiz.lease_token == self.token)
            renewed = ours.values(lease_until=time.time() + LEASE_SECONDS).returning(Quiz.id)
            if session.scalar(renewed) is None:
                raise LeaseLostError
            yield session

    def due_events(self) -> Sequence[Event]:
        due = select(Event).where(Event.quiz_id == self.quiz_id, Event.due_at <= time.time())
        with self.ledger() as session:
            return session.scalars(due.order_by(Event.id).limit(EVENTS_A_RUN)).all()

    def release(self) -> None:
        with self.transaction() as session:
            self._released(session)

    def finish(self, events: Sequence[Event], warning: str | None = None) -> None:
        """Drop just these events: one that came during the run causes another."""
        with self.transaction() as session:
            session.execute(delete(Event).where(Event.id.in_([event.id for event in events])))
            quiz = self._released(session)
            quiz.failures, quiz.last_error = 0, warning

    def put_off(self, error: str, *, passing: bool) -> None:
        with self.transaction() as session:
            quiz = self._released(session)
            pause = FIRST_PAUSE * 2 ** min(quiz.failures, 10) if passing else LONGEST_PAUSE
            later = time.time() + min(pause, LONGEST_PAUSE)
            session.execute(update(Event).where(Event.quiz_id == quiz.id).values(due_at=later))
            quiz.failures, quiz.last_error = quiz.failures + 1, error

    def erase_quiz(self) -> None:
        with self.transaction() as session:
            session.execute(delete(Event).where(Event.quiz_id == self.quiz_id))
            session.execute(delete(Quiz).where(Quiz.id == self.quiz_id))

    def _released(self, session: Session) -> Quiz:
        quiz = session.get_one(Quiz, self.quiz_id)
        quiz.lease_token, quiz.lease_until = None, 0
        return quiz
