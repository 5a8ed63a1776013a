"""Carries what teachers did on the pages to Moodle, in their names."""

import time
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from worker.grading.reasons import Reason
from worker.marking.intake import MOST_REFUSALS, record
from worker.marking.publish import MARKS_A_CALL
from worker.moodle import messages
from worker.moodle.client import Moodle
from worker.moodle.messages import Result
from worker.moodle.replies import TeacherRefusedError
from worker.store.tables import UNSENT, Act, Answer, Approval, Decision, Stage, Status
from worker.store.work import Lease, owe

RETRY_SECONDS = 5
REFUSALS = {
    Result.MARKED: "Somebody marked the answer in Moodle first, and that mark stands.",
    Result.CHANGED: "The answer in Moodle is no longer the one that was shown.",
    Result.GONE: "The attempt was deleted or reopened.",
    Result.FORBIDDEN: "Moodle does not give that teacher the right to do this.",
}


def relay(lease: Lease, moodle: Moodle) -> None:
    while batches := _next_round(lease):
        for teacher, pairs in batches.items():
            try:
                sent = [message for _, message in pairs]
                results = moodle.save_approvals(lease.quiz_id, teacher, sent).results
            except TeacherRefusedError:
                results = [Result.FORBIDDEN] * len(pairs)
            # Until Moodle's side is read back, the pages go by the approvals.
            for page in moodle.answers(lease.quiz_id, {message.attempt for _, message in pairs}):
                with lease.transaction() as session:
                    record(session, lease.quiz_id, page)
            with lease.transaction() as session:
                for (number, message), result in zip(pairs, results, strict=True):
                    if approval := session.get(Approval, number):
                        _settle(session, approval, message.attempt, result)


def _next_round(lease: Lease) -> dict[int, list[tuple[int, messages.Approval]]]:
    """By teacher. An answer's approvals go one at a time and in order, so a repeat is known."""
    unsent = select(Approval).where(Approval.quiz_id == lease.quiz_id, Approval.stage.in_(UNSENT))
    batches = defaultdict(list)
    with lease.transaction() as session:
        first: dict[int, Approval] = {}
        for approval in session.scalars(unsent.order_by(Approval.id)):
            first.setdefault(approval.answer_id, approval)
        due = [one for one in first.values() if one.due_at <= time.time()][:MARKS_A_CALL]
        # Those that an undo has just deleted are not returned.
        taking = update(Approval).where(Approval.id.in_([one.id for one in due]))
        if not due:
            return {}
        taken = session.scalars(taking.values(stage=Stage.SENDING).returning(Approval.answer_id))
        answers: Sequence[Answer] = session.scalars(
            select(Answer).where(Answer.id.in_(taken.all()))
        ).all()
        for answer in answers:
            approval = first[answer.id]
            if approval.act == Act.ACCEPT:
                _note_acceptance(answer, approval)
            batches[approval.teacher_id].append((approval.id, _message(answer, approval)))
    return batches


def _note_acceptance(answer: Answer, approval: Approval) -> None:
    """It becomes the answer's decision once Moodle shows its marker."""
    if all(decision.marker != approval.marker for decision in answer.decisions):
        answer.decisions.append(
            Decision(
                current=False,
                question_key=answer.question_key,
                status=Status.AUTO,
                reason=Reason.ACCEPTED,
                score=approval.fraction,
                teacher_id=approval.teacher_id,
                marker=approval.marker,
                decided_at=time.time(),
                **approval.findings,
            )
        )


def _message(answer: Answer, approval: Approval) -> messages.Approval:
    return messages.Approval(
        kind=approval.act,
        attempt=answer.attempt_id,
        slot=answer.slot,
        question=answer.moodle_question_id,
        hash=answer.hash,
        marker=approval.marker,
        replaces=approval.replaces or "",
        fraction=approval.fraction or 0,
        comment=approval.comment,
        found=approval.findings.get("found", []),
        missing=approval.findings.get("missing", []),
    )


def _settle(session: Session, approval: Approval, attempt: int, result: Result) -> None:
    approval.tries += 1
    if result in (Result.SAVED, Result.ALREADY):
        approval.stage = Stage.SAVED
    elif result is Result.FAILED and approval.tries < MOST_REFUSALS:
        approval.due_at = time.time() + RETRY_SECONDS
        owe(session, [("approval.failed", approval.quiz_id, attempt)], RETRY_SECONDS)
    else:
        approval.stage = Stage.REFUSED
        approval.refusal = REFUSALS.get(result, "Moodle could not save it.")
