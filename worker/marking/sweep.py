"""The periodic look at every quiz, which mends lost events."""

import logging
import time

from sqlalchemy import select

from worker.moodle.client import Moodle
from worker.moodle.replies import NO_ACCESS
from worker.store.database import Ledger
from worker.store.tables import Event, Quiz
from worker.store.work import owe

# A quiz's revision is a cheap summary that can miss a change, so look anyway this often.
RECHECK_SECONDS = 24 * 3600
log = logging.getLogger(__name__)


def sweep(ledger: Ledger, moodle: Moodle) -> None:
    with ledger() as session:
        known = {quiz.id: quiz for quiz in session.scalars(select(Quiz))}
        pending = set(session.scalars(select(Event.quiz_id).where(Event.attempt_id.is_(None))))
    on = moodle.quizzes()
    others = moodle.quizzes(known.keys() - {quiz.id for quiz in on.quizzes} - set(on.refused))
    if on.refused:
        log.error("The token's user may not grade quizzes %s. %s", on.refused, NO_ACCESS)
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
