"""The periodic look at every quiz, which mends lost events."""

import logging
import time

from sqlalchemy import select

from worker.marking.erasure import erase_older_than
from worker.moodle.client import Moodle
from worker.moodle.replies import NO_ACCESS, MoodleError
from worker.store.database import Ledger
from worker.store.tables import Event, Quiz, Sweep
from worker.store.work import owe

# A quiz's revision is a cheap summary that can miss a change, so look anyway this often.
RECHECK_SECONDS = 24 * 3600
log = logging.getLogger(__name__)


def sweep(ledger: Ledger, moodle: Moodle, keep_days: float | None = None) -> None:
    if keep_days:
        with ledger.begin() as session:
            erase_older_than(session, keep_days)
    try:
        outcome = Sweep(id=1, error=_look(ledger, moodle), succeeded_at=time.time())
    except MoodleError as error:
        outcome = Sweep(id=1, error=str(error))
    if outcome.error:
        log.error("Checking Moodle's quizzes: %s", outcome.error)
    with ledger.begin() as session:
        session.merge(outcome)


def _look(ledger: Ledger, moodle: Moodle) -> str | None:
    with ledger() as session:
        known = {quiz.id: quiz for quiz in session.scalars(select(Quiz))}
        pending = set(session.scalars(select(Event.quiz_id).where(Event.attempt_id.is_(None))))
    on = moodle.quizzes()
    others = moodle.quizzes(known.keys() - {quiz.id for quiz in on.quizzes} - set(on.refused))
    stale = set(others.gone)
    for quiz in on.quizzes + others.quizzes:
        last = known.get(quiz.id)
        if (
            not last
            or last.revision != quiz.revision
            or last.checked_at < time.time() - RECHECK_SECONDS
        ):
            stale.add(quiz.id)
    with ledger.begin() as session:
        owe(session, [("sweep", quiz, None) for quiz in sorted(stale - pending)])
    return (
        f"The token's user may not grade quizzes {on.refused}. {NO_ACCESS}" if on.refused else None
    )
