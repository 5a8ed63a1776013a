"""Writes the marks that are owed to Moodle, and acts on each result."""

import logging
import time
from collections import Counter

from sqlalchemy import and_, select, update
from sqlalchemy.orm import Session

from worker.grading.reasons import Reason
from worker.marking.intake import MOST_REFUSALS
from worker.marking.poison import set_aside
from worker.moodle.client import Moodle
from worker.moodle.messages import Mark, Result
from worker.store.tables import UNSENT, Answer, Approval, Decision, State, Status
from worker.store.work import Lease, Terms, owe

MARKS_A_CALL = 500
BUSY_PAUSE = 300
LANDED = (Result.SAVED, Result.ALREADY)
LOCKED = (
    "The marks are saved, but the quiz's gradebook item is locked and did not take them. "
    "Unlock it in the gradebook's setup."
)
log = logging.getLogger(__name__)


def publish(lease: Lease, moodle: Moodle) -> str | None:
    """Returns a warning for the admin, if there is one."""
    results: Counter[str] = Counter()
    warning = None
    while owed := _owed(lease):
        saved = moodle.save(lease.quiz_id, list(owed.values()))
        outcomes = dict(zip(owed, saved.results, strict=True))
        with lease.transaction() as session:
            _note_published(session, [one for one in owed if outcomes[one] in LANDED])
            refused = [one for one in owed if outcomes[one] not in LANDED]
            for answer in session.scalars(select(Answer).where(Answer.id.in_(refused))).all():
                _note_refusal(session, answer, outcomes[answer.id], lease.terms)
        results.update(result.value for result in saved.results)
        warning = LOCKED if saved.gradebooklocked else warning
    if results:
        about = {"quiz": lease.quiz_id}
        log.info("quiz %d: marks sent: %s", lease.quiz_id, dict(results), extra=about)
    if warning:
        log.warning("quiz %d: %s", lease.quiz_id, warning)
    return warning


def _owed(lease: Lease) -> dict[int, Mark]:
    """The next batch, by answer id. One that a teacher has just marked on the pages is left out."""
    unsent = select(Approval.answer_id).filter_by(quiz_id=lease.quiz_id)
    owed = (
        select(Answer.id, Answer.attempt_id.label("attempt"), Answer.slot, Answer.hash)
        .add_columns(Answer.moodle_question_id.label("question"), Answer.sequence, Decision.marker)
        .add_columns(Decision.score.label("fraction"), Decision.found, Decision.missing)
        .join(Decision, and_(Decision.answer_id == Answer.id, Decision.current))
        .where(Answer.quiz_id == lease.quiz_id, Answer.state == State.OWED)
        .where(Answer.id.not_in(unsent.where(Approval.stage.in_(UNSENT))))
        .order_by(Answer.basis, Answer.id)  # the index's own order, which keeps attempts together
    )
    # In a transaction, so that a run that has lost its lease sends nothing more.
    with lease.transaction() as session:
        return {row.id: Mark(**row._asdict()) for row in session.execute(owed.limit(MARKS_A_CALL))}


def _note_published(session: Session, ids: list[int]) -> None:
    marker = select(Decision.marker).where(Decision.answer_id == Answer.id, Decision.current)
    done = {"state": State.PUBLISHED, "receipt": marker.scalar_subquery()}
    session.connection().execute(update(Answer).where(Answer.id.in_(ids)).values(done))
    theirs = update(Decision).where(Decision.answer_id.in_(ids), Decision.current)
    session.connection().execute(theirs.values(published_at=time.time()))


def _note_refusal(session: Session, answer: Answer, result: Result, terms: Terms) -> None:
    look_again = [(f"mark.{result}", answer.quiz_id, answer.attempt_id)]
    if result is Result.BUSY:
        answer.state = State.WAITING
        owe(session, look_again, BUSY_PAUSE)
        return
    place = (answer.quiz_id, answer.attempt_id, answer.slot)
    log.warning("quiz %d, attempt %d, slot %d: mark not saved: %s", *place, result)
    answer.refusals += 1
    if result is Result.INVALID or answer.refusals >= MOST_REFUSALS:
        answer.state, answer.refusals = State.LEFT, MOST_REFUSALS
        set_aside(session, answer, f"Moodle would not save the mark: {result}. See Moodle's log.")
        answer.decide(
            Decision(
                question_key=answer.question_key,
                status=Status.REVIEW,
                reason=Reason.REFUSED,
                decided_at=time.time(),
            )
        )
    else:
        # What to do depends on what Moodle now holds, so read it again.
        answer.state = State.WAITING
        owe(session, look_again, terms.seconds / 3 * (answer.refusals - 1) ** 3)
