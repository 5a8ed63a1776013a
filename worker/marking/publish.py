"""Writes the marks that are owed to Moodle, and acts on each result."""

import logging
import time
from collections import Counter

from sqlalchemy import select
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
LOCKED = (
    "The marks are saved, but the quiz's gradebook item is locked and did not take them. "
    "Unlock it in the gradebook's setup."
)
log = logging.getLogger(__name__)


def publish(lease: Lease, moodle: Moodle) -> str | None:
    """Returns a warning for the admin, if there is one."""
    owed = select(Answer).where(Answer.quiz_id == lease.quiz_id, Answer.state == State.OWED)
    # An answer that a teacher has just marked on the pages needs no mark of ours.
    unsent = select(Approval.answer_id).filter_by(quiz_id=lease.quiz_id)
    owed = owed.where(Answer.id.not_in(unsent.where(Approval.stage.in_(UNSENT))))
    with lease.ledger() as session:
        in_order = owed.with_only_columns(Answer.id).order_by(Answer.attempt_id, Answer.slot)
        ids = session.scalars(in_order).all()
    results: Counter[str] = Counter()
    warning = None
    for start in range(0, len(ids), MARKS_A_CALL):
        with lease.transaction() as session:
            batch = owed.where(Answer.id.in_(ids[start : start + MARKS_A_CALL]))
            pairs = [(a, decision) for a in session.scalars(batch) if (decision := a.decision)]
        if not pairs:
            continue
        saved = moodle.save(lease.quiz_id, [_mark(*pair) for pair in pairs])
        with lease.transaction() as session:
            for (answer, decision), result in zip(pairs, saved.results, strict=True):
                session.add(answer)
                _apply(session, answer, decision, result, lease.terms)
        results.update(result.value for result in saved.results)
        warning = LOCKED if saved.gradebooklocked else warning
    if results:
        log.info(
            "quiz %d: marks sent: %s", lease.quiz_id, dict(results), extra={"quiz": lease.quiz_id}
        )
    if warning:
        log.warning("quiz %d: %s", lease.quiz_id, warning)
    return warning


def _mark(answer: Answer, decision: Decision) -> Mark:
    return Mark(
        attempt=answer.attempt_id,
        slot=answer.slot,
        question=answer.moodle_question_id,
        sequence=answer.sequence,
        hash=answer.hash,
        marker=decision.marker,
        fraction=decision.score,
        found=decision.found,
        missing=decision.missing,
    )


def _apply(
    session: Session, answer: Answer, decision: Decision, result: Result, terms: Terms
) -> None:
    if result in (Result.SAVED, Result.ALREADY):
        answer.state, decision.published_at = State.PUBLISHED, time.time()
        answer.receipt = decision.marker
        return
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
                question_key=decision.question_key,
                status=Status.REVIEW,
                reason=Reason.REFUSED,
                score=decision.score,
                model_version=decision.model_version,
                decided_at=time.time(),
            )
        )
    else:
        # What to do depends on what Moodle now holds, so read it again.
        answer.state = State.WAITING
        owe(session, look_again, terms.seconds / 3 * (answer.refusals - 1) ** 3)
