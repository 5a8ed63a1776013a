"""The work owed, and the lease that keeps two runs off one quiz."""

import secrets
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.orm import Session, aliased

from worker.store.database import Ledger, take_turn
from worker.store.tables import Event, Quiz

EVENTS_A_RUN = 10_000


@dataclass(frozen=True)
class Terms:
    seconds: float = 30  # how long a dead worker keeps its quiz
    most_at_once: int = 4  # of all workers together: each run makes one call to Moodle at a time

    def pause(self, failures: int) -> float:
        return self.seconds * min(2.0 ** min(failures, 10) / 6, 10)


class LeaseLostError(Exception):
    """The lease ran out and another run has taken the quiz."""


def owe(session: Session, events: Iterable[tuple[str, int, int | None]], delay: float = 0) -> None:
    """Record (type, quiz, attempt) as places to look."""
    now = time.time()
    times = {"received_at": now, "due_at": now + delay}
    rows = [{"type": kind, "quiz_id": quiz, "attempt_id": at} | times for kind, quiz, at in events]
    if rows:
        session.connection().execute(insert(Event), rows)


def due_quizzes(session: Session) -> dict[int, float]:
    """Those with work due and no run under way, oldest first; and when their newest fell due."""
    now = time.time()
    leased = select(Quiz.id).where(Quiz.lease_until > now)
    due = select(Event.quiz_id, func.max(Event.due_at)).group_by(Event.quiz_id)
    due = due.where(Event.due_at <= now, Event.quiz_id.not_in(leased))
    return dict(session.execute(due.order_by(func.min(Event.id))).all())


def ensure_quiz(ledger: Ledger, quiz_id: int) -> None:
    with suppress(IntegrityError), ledger.begin() as session:
        if session.get(Quiz, quiz_id) is None:
            session.add(Quiz(id=quiz_id))


@dataclass(frozen=True)
class Lease:
    ledger: Ledger
    quiz_id: int
    token: str
    terms: Terms
    broken_runs: int  # in a row before this one, by an error of ours or a worker's death

    @classmethod
    def claim(cls, ledger: Ledger, quiz_id: int, terms: Terms) -> "Lease | None":
        ensure_quiz(ledger, quiz_id)
        token, other = secrets.token_hex(16), aliased(Quiz)
        with ledger.begin() as session:
            take_turn(session.connection())
            now = time.time()
            running = select(func.count(other.id)).where(other.lease_until > now).scalar_subquery()
            free = update(Quiz).where(Quiz.id == quiz_id, Quiz.lease_until <= now)
            taken = free.where(running < terms.most_at_once).values(
                lease_token=token, lease_until=now + terms.seconds, runs_begun=Quiz.runs_begun + 1
            )
            begun = session.scalar(taken.returning(Quiz.runs_begun))
        return None if begun is None else cls(ledger, quiz_id, token, terms, begun - 1)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Renews the lease in the same transaction, so a run that lost it can write nothing.

        That comes last, since SQLite locks the ledger from the first write on.
        """
        with self.ledger.begin() as session:
            yield session
            self._renew(session)

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """So that a lease can be short, and yet outlast a slow call to Moodle."""
        done = threading.Event()

        def renew() -> None:
            while not done.wait(self.terms.seconds / 3):
                with suppress(LeaseLostError, DBAPIError), self.transaction():
                    pass

        threading.Thread(target=renew, name="lease", daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def due_events(self) -> Sequence[Event]:
        due = select(Event).where(Event.quiz_id == self.quiz_id, Event.due_at <= time.time())
        with self.ledger() as session:
            return session.scalars(due.order_by(Event.id).limit(EVENTS_A_RUN)).all()

    def release(self) -> None:
        with self._ending() as (_, quiz):
            quiz.runs_begun = self.broken_runs

    def finish(self, events: Sequence[Event], warning: str | None = None) -> None:
        """Drop just these events: one that came during the run causes another."""
        with self._ending() as (session, quiz):
            session.execute(delete(Event).where(Event.id.in_([event.id for event in events])))
            quiz.failures, quiz.runs_begun, quiz.last_error = 0, 0, warning

    def put_off(self, error: str, *, passing: bool, broken: bool = False) -> None:
        with self._ending() as (session, quiz):
            later = time.time() + self.terms.pause(quiz.failures if passing else 10)
            sooner = update(Event).where(Event.quiz_id == quiz.id, Event.due_at < later)
            session.execute(sooner.values(due_at=later))
            quiz.failures, quiz.last_error = quiz.failures + 1, error
            quiz.runs_begun -= not broken

    def erase_quiz(self) -> None:
        with self._ending() as (session, quiz):
            session.execute(delete(Event).where(Event.quiz_id == self.quiz_id))
            session.delete(quiz)

    @contextmanager
    def _ending(self) -> Iterator[tuple[Session, Quiz]]:
        with self.ledger.begin() as session:
            self._renew(session)
            quiz = session.get_one(Quiz, self.quiz_id)
            quiz.lease_token, quiz.lease_until = None, 0
            yield session, quiz

    def _renew(self, session: Session) -> None:
        ours = update(Quiz).where(Quiz.id == self.quiz_id, Quiz.lease_token == self.token)
        renewed = ours.values(lease_until=time.time() + self.terms.seconds).returning(Quiz.id)
        if session.connection().scalar(renewed) is None:
            raise LeaseLostError
