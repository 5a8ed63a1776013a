"""Scores a quiz's open answers and records a decision for each; checks its published marks."""

import secrets
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from worker.grading import items
from worker.grading.calibration import A_FIFTH
from worker.grading.grader import Grader
from worker.grading.reasons import Reason
from worker.marking.intake import digest
from worker.marking.judging import Case, status_of
from worker.moodle.messages import Mode, Quiz
from worker.store import precedents
from worker.store.tables import Answer, Decision, Question, State, Status
from worker.store.work import Lease

ANSWERS_A_BATCH = 2000
_MERELY_UNSURE = (Reason.UNSURE, Reason.SPOT_CHECK)


def decide(lease: Lease, grader: Grader, quiz: Quiz) -> None:
    """Decide new answers, and unpublished ones again if their decision's basis has changed."""
    basis = _basis(lease, grader, quiz)
    while True:
        # Scoring happens between transactions, so that the webhook can write meanwhile.
        with lease.ledger() as session:
            new = select(Answer).filter_by(quiz_id=quiz.id, state=State.NEW)
            answers = session.scalars(
                new.order_by(Answer.question_key).limit(ANSWERS_A_BATCH)
            ).all()
            answers = answers or _stale(session, quiz.id, [State.HELD, State.OWED], basis)
            if not answers:
                return
            case = Case(session, quiz.id, quiz.course, answers)
        decisions = case.decide(grader, quiz.mode)
        with lease.transaction() as session:
            session.add_all(answers)
            for answer, decision in zip(answers, decisions, strict=True):
                _record(answer, decision, quiz.mode, grader.version)
                answer.basis = basis


def find_doubts(lease: Lease, grader: Grader, quiz: Quiz) -> None:
    """Flag the published marks that would not be given now. Only a teacher changes them."""
    basis = _basis(lease, grader, quiz)
    while True:
        with lease.ledger() as session:
            if not (answers := _stale(session, quiz.id, [State.PUBLISHED], basis)):
                return
            case = Case(session, quiz.id, quiz.course, answers)
        decisions = case.decide(grader, quiz.mode, afresh=True)
        with lease.transaction() as session:
            session.add_all(answers)
            for answer, now in zip(answers, decisions, strict=True):
                given = answer.decision.score if answer.decision else None
                answer.in_doubt, answer.basis = _puts_in_doubt(now, given), basis


def findings(decision: items.Decision, model_version: str) -> dict[str, Any]:
    """What the ledger keeps of how a decision came about."""
    return {
        "suggestion": decision.suggestion,
        "verdict": decision.verdict,
        "reference": decision.reference,
        "found": list(decision.found),
        "missing": list(decision.missing),
        "model_version": model_version,
    }


def _basis(lease: Lease, grader: Grader, quiz: Quiz) -> str:
    accepted = select(Question.accepted).filter_by(quiz_id=quiz.id).order_by(Question.key)
    with lease.ledger() as session:
        stamp = precedents.teaching_stamp(session, quiz.course)
        return digest(
            [grader.version, quiz.mode, stamp, [*filter(None, session.scalars(accepted))]]
        )


def _stale(session: Session, quiz: int, states: list[State], basis: str) -> Sequence[Answer]:
    ours = select(Answer).where(Answer.quiz_id == quiz, Answer.state.in_(states))
    # Two ranges, since "not equal" cannot use the index.
    stale = ours.where(or_(Answer.basis < basis, Answer.basis > basis))
    return session.scalars(stale.limit(ANSWERS_A_BATCH)).all()


def _puts_in_doubt(now: items.Decision, given: float | None) -> bool:
    if given is None or now.suggestion is None:
        return True
    leeway = 1e-4 if now.reason is Reason.SAME_AS_MARKED else A_FIFTH
    guarded = not now.automatic and now.reason not in _MERELY_UNSURE
    return abs(now.suggestion - given) > leeway or (guarded and now.suggestion < given)


def _record(answer: Answer, decision: items.Decision, mode: Mode, model_version: str) -> None:
    status = status_of(answer, decision, mode)
    answer.state = State.OWED if status is Status.AUTO else State.HELD
    if status is None:
        answer.decide(None)
        return
    values = findings(decision, model_version) | {
        "question_key": answer.question_key,
        "status": status,
        "reason": decision.reason,
        "score": decision.score,
        "marker": secrets.token_hex(12) if status is Status.AUTO else None,
        "decided_at": time.time(),
    }
    last = answer.decision
    if last and last.status in (Status.REVIEW, Status.SUGGESTED) and last.teacher_id is None:
        for name, value in values.items():
            setattr(last, name, value)
    else:
        answer.decide(Decision(**values))
