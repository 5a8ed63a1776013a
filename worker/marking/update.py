"""One run: bring a quiz up to date. Events only say where to look."""

import logging
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import select

from worker.grading.grader import Grader
from worker.marking.decide import decide, find_doubts
from worker.marking.poison import NOT_THE_ITEMS_FAULT, describe, read_attempts, screen
from worker.marking.publish import publish
from worker.marking.relay import relay
from worker.moodle.client import Moodle
from worker.moodle.messages import Mode
from worker.moodle.replies import NO_ACCESS, MoodleError
from worker.store.database import Ledger
from worker.store.tables import MOST_TRIES, Answer, Attempt, Event, Quiz, State
from worker.store.work import Lease, LeaseLostError, Terms

DEFAULT_TERMS = Terms()
log = logging.getLogger(__name__)


def update_quiz(
    ledger: Ledger, moodle: Moodle, grader: Grader, quiz_id: int, terms: Terms = DEFAULT_TERMS
) -> bool:
    """False if another run has the quiz, or as many are under way as may be."""
    lease = Lease.claim(ledger, quiz_id, terms)
    if lease is None:
        return False
    about = {"quiz": quiz_id}
    with suppress(LeaseLostError), lease.kept_alive():
        try:
            _run(lease, moodle, grader)
        except LeaseLostError:
            raise
        except MoodleError as error:
            log.error("quiz %d is put off: %s", quiz_id, error, extra=about)
            lease.put_off(str(error), passing=error.passing)
        except Exception as error:
            log.exception("quiz %d is put off", quiz_id, extra=about)
            broken = not isinstance(error, NOT_THE_ITEMS_FAULT)
            lease.put_off(describe(error), passing=True, broken=broken)
    return True


def _run(lease: Lease, moodle: Moodle, grader: Grader) -> None:
    events = lease.due_events()
    if not events:
        lease.release()
        return
    found = moodle.quizzes([lease.quiz_id])
    if lease.quiz_id in found.gone:
        lease.erase_quiz()
        return
    if not found.quizzes:
        raise MoodleError(f"The token's user may not grade quiz {lease.quiz_id}. {NO_ACCESS}")
    quiz = found.quizzes[0]
    whole = any(event.attempt_id is None for event in events)
    with lease.transaction() as session:
        session.get_one(Quiz, quiz.id).course_id = quiz.course
    read_attempts(lease, moodle, sorted(_to_read(lease, moodle, events, whole, quiz.mode)))
    if lease.broken_runs >= MOST_TRIES:
        screen(lease, grader)
    relay(lease, moodle)
    warning = None
    if quiz.mode is not Mode.OFF:
        warning = _publish_while(decide(lease, grader, quiz), lease, moodle)
        find_doubts(lease, grader, quiz)
    if whole:
        with lease.transaction() as session:
            row = session.get_one(Quiz, quiz.id)
            row.revision, row.checked_at = quiz.revision, time.time()
    lease.finish(events, warning)


def _publish_while(deciding: Iterator[None], lease: Lease, moodle: Moodle) -> str | None:
    """Moodle's writing is the slowest part, so it does not wait for the scoring to end."""
    with ThreadPoolExecutor(1) as writer:
        sending = [writer.submit(publish, lease, moodle) for _ in deciding]
        try:
            return max((one.result() for one in sending), key=bool)
        finally:
            writer.shutdown(cancel_futures=True)


def _to_read(
    lease: Lease, moodle: Moodle, events: Sequence[Event], whole: bool, mode: Mode
) -> set[int]:
    attempts = {event.attempt_id for event in events if event.attempt_id is not None}
    # A mark still owed may have reached Moodle in a run that died.
    owed = select(Answer.attempt_id).filter_by(quiz_id=lease.quiz_id, state=State.OWED)
    with lease.ledger() as session:
        attempts |= set(session.scalars(owed))
        if not whole:
            return attempts
        stored = select(Attempt.id, Attempt.revision).filter_by(quiz_id=lease.quiz_id)
        known = dict(session.execute(stored).all())
    current = moodle.revisions(lease.quiz_id)
    # One that is missing from the list is asked for by id: only then is it surely gone.
    attempts |= known.keys() - current.keys()
    if mode is not Mode.OFF:
        attempts |= {attempt for attempt, now in current.items() if known.get(attempt) != now}
    return attempts
