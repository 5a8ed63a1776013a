"""All that the ledger holds of an answer, for an appeal or a privacy request."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from worker.grading.reasons import Reason
from worker.store.tables import Answer, Approval, Decision, Question


def record_of(session: Session, answer: Answer) -> dict[str, Any]:
    approvals = select(Approval).filter_by(answer_id=answer.id).order_by(Approval.id)
    return {
        "quiz": answer.quiz_id,
        "attempt": answer.attempt_id,
        "slot": answer.slot,
        "question": _question(session, answer.quiz_id, answer.question_key),
        "answer": answer.text,
        "max_mark": answer.max_mark,
        "state": answer.state,
        "decisions": [_decision(session, answer, one) for one in answer.decisions],
        "teachers_actions": [
            {"teacher": one.teacher_id, "act": one.act, "fraction": one.fraction}
            | {"comment": one.comment, "stage": one.stage, "refusal": one.refusal}
            | {"at": _moment(one.due_at)}
            for one in session.scalars(approvals)
        ],
    }


def _question(session: Session, quiz: int, key: str) -> dict[str, Any]:
    question = session.get_one(Question, (quiz, key)).for_grader()
    return {"text": question.text, "references": question.references}


def _decision(session: Session, answer: Answer, decision: Decision) -> dict[str, Any]:
    plain = "current", "status", "score", "suggestion", "verdict", "reference", "found", "missing"
    return {name: getattr(decision, name) for name in plain} | {
        "reason": Reason(decision.reason).explanation,
        "question": _question(session, answer.quiz_id, decision.question_key),
        "model_version": decision.model_version,
        "teacher": decision.teacher_id,
        "decided_at": _moment(decision.decided_at),
        "published_at": decision.published_at and _moment(decision.published_at),
    }


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
