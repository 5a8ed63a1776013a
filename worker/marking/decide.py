"""Scores a quiz's open answers and records a decision for each; checks its published marks.

Rows are read and written in bulk: on SQLite the webhook waits for each of these transactions.
"""

import secrets
import time
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Select, and_, delete, insert, select, union_all, update
from sqlalchemy.orm import Session

from worker.grading import items
from worker.grading.calibration import A_FIFTH
from worker.grading.grader import Grader
from worker.grading.reasons import Reason
from worker.marking.intake import digest
from worker.marking.judging import Case, status_of
from worker.moodle.messages import Quiz
from worker.store import precedents
from worker.store.tables import KEPT, Answer, Decision, Question, State, Status
from worker.store.work import Lease

FIRST_BATCH = 125  # small, so that Moodle soon has something to write
ANSWERS_A_BATCH = 500
_MERELY_UNSURE = (Reason.UNSURE, Reason.SPOT_CHECK)
_COLUMNS: tuple[Any, ...] = (Answer.id, Answer.question_key, Answer.repeat_key, Answer.text)
_COLUMNS += (Answer.unseen, Answer.apart, Answer.matched_fraction)
Answers = Select[*tuple[Any, ...]]


def decide(lease: Lease, grader: Grader, quiz: Quiz) -> Iterator[None]:
    """Decide unpublished answers again if their decision's basis has changed, and then new ones.

    It yields whenever the marks that are owed may be published, while it goes on with others.
    """
    basis = _basis(lease, grader, quiz)
    while _decide(lease, grader, quiz, basis, _stale(quiz.id, [State.HELD, State.OWED], basis)):
        pass
    new = select(*_COLUMNS).where(Answer.quiz_id == quiz.id, Answer.state == State.NEW)
    new, size = new.order_by(Answer.basis, Answer.id), FIRST_BATCH  # the index's own order
    while _decide(lease, grader, quiz, basis, new.limit(size)) == size:
        yield
        size = min(2 * size, ANSWERS_A_BATCH)
    yield


def find_doubts(lease: Lease, grader: Grader, quiz: Quiz) -> None:
    """Flag the published marks that would not be given now. Only a teacher changes them."""
    basis = _basis(lease, grader, quiz)
    stale = _stale(quiz.id, [State.PUBLISHED], basis).add_columns(Decision.score)
    stale = stale.outerjoin(Decision, and_(Decision.answer_id == Answer.id, Decision.current))
    while judged := _judge(lease, grader, quiz, stale, afresh=True):
        doubted = [answer.id for answer, now in judged if _puts_in_doubt(now, answer.score)]
        with lease.transaction() as session:
            _set(session, [answer.id for answer, _ in judged], basis=basis, in_doubt=False)
            _set(session, doubted, in_doubt=True)


def findings(decision: items.Decision, model_version: str) -> dict[str, Any]:
    """What the ledger keeps of how a decision came about."""
    return {
        "suggestion": decision.suggestion,
        "risk": decision.risk,
        "verdict": decision.verdict,
        "reference": decision.reference,
        "found": list(decision.found),
        "missing": list(decision.missing),
        "model_version": model_version,
    }


def _decide(lease: Lease, grader: Grader, quiz: Quiz, basis: str, some: Answers) -> int:
    if not (judged := _judge(lease, grader, quiz, some)):
        return 0
    shared = {"current": True, "decided_at": time.time()}
    rows: list[dict[str, Any]] = [
        findings(decision, grader.version)
        | shared
        | {"answer_id": answer.id, "question_key": answer.question_key, "status": status}
        | {"reason": decision.reason, "score": decision.score}
        | {"marker": secrets.token_hex(12) if status is Status.AUTO else None}
        for answer, decision in judged
        if (status := status_of(answer, decision, quiz.mode))
    ]
    ids, owed = [one.id for one, _ in judged], {row["answer_id"] for row in rows if row["marker"]}
    with lease.transaction() as session:
        earlier, connection = Decision.answer_id.in_(ids), session.connection()
        connection.execute(delete(Decision).where(earlier, Decision.status.not_in(KEPT)))
        connection.execute(update(Decision).where(earlier).values(current=False))
        if rows:
            connection.execute(insert(Decision), rows)
        _set(session, [one for one in ids if one not in owed], state=State.HELD, basis=basis)
        _set(session, list(owed), state=State.OWED, basis=basis)
    return len(judged)


def _judge(
    lease: Lease, grader: Grader, quiz: Quiz, some: Answers, afresh: bool = False
) -> list[tuple[Any, items.Decision]]:
    with lease.ledger() as session:
        answers: Sequence[Any] = session.execute(some).all()
        if not answers:
            return []
        case = Case(session, quiz.id, quiz.course, answers)
    return list(zip(answers, case.decide(grader, quiz.mode, afresh=afresh), strict=True))


def _set(session: Session, ids: Sequence[int], **values: object) -> None:
    if ids:
        session.connection().execute(update(Answer).where(Answer.id.in_(ids)).values(values))


def _basis(lease: Lease, grader: Grader, quiz: Quiz) -> str:
    added = select(Question.accepted).filter_by(quiz_id=quiz.id).order_by(Question.key)
    with lease.ledger() as session:
        stamp = precedents.teaching_stamp(session, quiz.course)
        return digest([grader.version, quiz.mode, stamp, [*filter(None, session.scalars(added))]])


def _stale(quiz: int, states: list[State], basis: str) -> Answers:
    # Two whole ranges, since "not equal" would have the index read from end to end.
    ours = and_(Answer.quiz_id == quiz, Answer.state.in_(states))
    sides = [
        select(Answer.id).where(ours, side) for side in (Answer.basis < basis, Answer.basis > basis)
    ]
    return select(*_COLUMNS).where(Answer.id.in_(union_all(*sides).limit(ANSWERS_A_BATCH)))


def _puts_in_doubt(now: items.Decision, given: float | None) -> bool:
    if given is None or now.suggestion is None:
        return True
    leeway = 1e-4 if now.reason is Reason.SAME_AS_MARKED else A_FIFTH
    guarded = not now.automatic and now.reason not in _MERELY_UNSURE
    return abs(now.suggestion - given) > leeway or (guarded and now.suggestion < given)
