"""What the service holds about one person, for Moodle's privacy export."""

from typing import Any

from sqlalchemy import and_, select
from sqlalchemy.orm import Session

from worker.review.record import record_of
from worker.store.banks import Bank, BankQuestion
from worker.store.tables import Answer, Approval, Attempt, Decision

# These are the teacher's, and would give away an exam that is still open.
_OF_THE_REFERENCE = ("references", "reference", "found", "missing")


def personal_data(session: Session, user: int) -> dict[str, Any]:
    of_attempt = and_(Attempt.quiz_id == Answer.quiz_id, Attempt.id == Answer.attempt_id)
    written = select(Answer).join(Attempt, of_attempt).where(Attempt.student_id == user)
    marked = select(Answer.quiz_id, Decision.score, Decision.decided_at).join(Decision)
    acted = select(Approval.quiz_id, Approval.act, Approval.fraction, Approval.comment)
    fields = select(BankQuestion.fields)
    return {
        "answers": [_without_references(record_of(session, a)) for a in session.scalars(written)],
        "marks_given": [
            row._asdict() for row in session.execute(marked.filter_by(teacher_id=user))
        ],
        "actions": [row._asdict() for row in session.execute(acted.filter_by(teacher_id=user))],
        "banks": [
            {
                "title": bank.title,
                "questions": [*session.scalars(fields.filter_by(bank_id=bank.id))],
            }
            for bank in session.scalars(select(Bank).filter_by(teacher_id=user)).all()
        ],
    }


def _without_references(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: _without_references(v) for k, v in value.items() if k not in _OF_THE_REFERENCE}
    return list(map(_without_references, value)) if isinstance(value, list) else value
