"""Scores a quiz's open answers and records a decision for each."""

import secrets
import time
from collections.abc import Sequence

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from worker.grading import items
from worker.grading.grader import Grader
from worker.grading.reasons import Reason
from worker.marking.intake import digest
from worker.moodle.messages import Mode, Quiz
from worker.store import precedents
from worker.store.tables import Answer, Decision, Question, State, Status
from worker.store.work import Lease

ANSWERS_A_BATCH = 2000
LIKELY_RIGHT = 0.7


def decide(lease: Lease, grader: Grader, quiz: Quiz) -> None:
    """Decide new answers, and unpublished ones again if their decision's basis has changed."""
    with lease.ledger() as session:
        stamp = precedents.teaching_stamp(session, quiz.course)
    basis = digest([grader.version, quiz.mode, stamp])
    while True:
        # Scoring happens between transactions, so that the webhook can write meanwhile.
        with lease.ledger() as session:
            answers = _undecided(session, quiz.id, basis)
            if not answers:
                return
            decisions = _grade(session, grader, quiz, answers)
        with lease.transaction() as session:
            session.add_all(answers)
            for answer, decision in zip(answers, decisions, strict=True):
                _record(answer, decision, quiz.mode, grader.version)
                answer.basis = basis


def _undecided(session: Session, quiz: int, basis: str) -> list[Answer]:
    ours = select(Answer).where(Answer.quiz_id == quiz)
    # Two ranges, since "not equal" cannot use the index.
    stale = or_(Answer.basis < basis, Answer.basis > basis)
    new = ours.where(Answer.state == State.NEW)
    again = ours.where(Answer.state.in_([State.HELD, State.OWED]), stale)
    found = list(session.scalars(new.order_by(Answer.question_key).limit(ANSWERS_A_BATCH)))
    return found + list(session.scalars(again.limit(ANSWERS_A_BATCH - len(found))))


def _grade(
    session: Session, grader: Grader, quiz: Quiz, answers: Sequence[Answer]
) -> list[items.Decision]:
    keys = {answer.question_key for answer in answers}
    repeats = {answer.repeat_key for answer in answers}
    stored = select(Question).where(Question.quiz_id == quiz.id, Question.key.in_(keys))
    questions = {row.key: row.for_grader() for row in session.scalars(stored)}
    sizes = (
        select(Answer.question_key, func.count())
        .where(Answer.quiz_id == quiz.id, Answer.question_key.in_(keys))
        .group_by(Answer.question_key)
    )
    return grader.grade(
        [answer.for_grader(questions[answer.question_key]) for answer in answers],
        taught=precedents.taught(session, quiz.id, quiz.course, keys, repeats),
        published=precedents.published(session, quiz.id, repeats),
        classmates=[
            answer.for_grader(question)
            for key, question in questions.items()
            for answer in precedents.classmates(session, quiz.id, key)
        ],
        class_sizes={questions[key]: size for key, size in session.execute(sizes)},
        everything=quiz.mode is Mode.EVERYTHING,
    )


def _record(answer: Answer, decision: items.Decision, mode: Mode, model_version: str) -> None:
    if answer.matched_fraction is not None:
        # Credit on a short answer would outlive a regrade, so it is only ever suggested.
        by_teacher = decision.reason is Reason.SAME_AS_MARKED
        right = decision.verdict is items.Verdict.CORRECT and (decision.score or 0) >= LIKELY_RIGHT
        raises = (by_teacher or right) and (decision.score or 0) > answer.matched_fraction
        status = Status.SUGGESTED if raises else None
    elif not decision.automatic:
        status = Status.REVIEW
    else:
        status = Status.SUGGESTED if mode is Mode.SUGGEST else Status.AUTO
    answer.state = State.OWED if status is Status.AUTO else State.HELD
    if status is None:
        answer.decide(None)
        return
    answer.decide(
        Decision(
            question_key=answer.question_key,
            status=status,
            reason=decision.reason,
            score=decision.score,
            verdict=decision.verdict,
            reference=decision.reference,
            found=list(decision.found),
            missing=list(decision.missing),
            model_version=model_version,
            marker=secrets.token_hex(12) if status is Status.AUTO else None,
            decided_at=time.time(),
        )
    )
