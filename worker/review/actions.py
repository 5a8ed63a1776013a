"""What a teacher does to answers. Each is an approval, which the job carries to Moodle."""

import secrets
import time
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from worker.errors import QuizmarkError
from worker.marking.decide import findings
from worker.moodle.messages import Mode
from worker.review.desk import Desk, Place, Standing
from worker.review.queue import Suggested
from worker.store.tables import Act, Answer, Approval, Stage
from worker.store.work import owe

# Marks leave on this beat, after at least one beat in which an undo keeps them from students.
BEAT_SECONDS = 5
LONGEST_COMMENT = 5000
COMMENTS_OFFERED = 8


def mark(desk: Desk, ids: Collection[int], fraction: float, comment: str, seen: str = "") -> int:
    """How many got the mark. A person's mark is replaced only if its receipt was `seen`."""
    if len(comment) > LONGEST_COMMENT:
        raise QuizmarkError(f"A comment has at most {LONGEST_COMMENT:,} characters.")
    with desk.ledger() as session:
        answers = desk.standings(session, Answer.id.in_(ids))
    values = {"act": Act.MARK, "fraction": fraction, "comment": comment}
    free = [
        (one, values)
        for one in answers
        if one.changeable and (one.place is not Place.TEACHER or one.receipt == seen)
    ]
    return _approve(desk, free)


def accept(desk: Desk, suggestions: Sequence[Suggested]) -> int:
    def values(one: Suggested) -> dict[str, Any]:
        found = findings(one.decision, desk.grader.version)
        return {"act": Act.ACCEPT, "fraction": one.decision.suggestion, "findings": found}

    return _approve(desk, [(one.answer, values(one)) for one in suggestions])


def redo(desk: Desk, ids: Collection[int]) -> int:
    """Withdraws automatic marks, so that their answers are marked again or held."""
    desk.require_manager()
    with desk.ledger() as session:
        answers = desk.standings(session, Answer.id.in_(ids))
    ours = [(one, {"act": Act.WITHDRAW}) for one in answers if one.place is Place.AUTOMATIC]
    return _approve(desk, ours, undoable=False)


def take_out(desk: Desk, ids: Collection[int]) -> None:
    with desk.ledger.begin() as session:
        theirs = Answer.id.in_([one.id for one in desk.standings(session, Answer.id.in_(ids))])
        session.execute(update(Answer).where(theirs).values(apart=secrets.token_hex(8), basis=""))


def last_batch(desk: Desk) -> str | None:
    mine = select(Approval.batch).filter_by(quiz_id=desk.quiz, teacher_id=desk.teacher)
    with desk.ledger() as session:
        return session.scalar(mine.where(Approval.undoable).order_by(Approval.id.desc()).limit(1))


def undo(desk: Desk, batch: str) -> list[Standing]:
    """Puts back what one action replaced, wherever nobody has marked since."""
    mine = select(Approval).filter_by(quiz_id=desk.quiz, teacher_id=desk.teacher, batch=batch)
    with desk.ledger.begin() as session:
        done = {one.answer_id: one for one in session.scalars(mine.where(Approval.undoable))}
        answers = desk.standings(session, Answer.id.in_(done))
        answers = [one for one in answers if one.receipt == done[one.id].marker]
        whole = Approval.id.in_([one.id for one in done.values()])
        session.execute(update(Approval).where(whole).values(undoable=False))
        unsent = Approval.stage == Stage.PENDING, Approval.answer_id.in_(one.id for one in answers)
        dropped = delete(Approval).where(whole, *unsent).returning(Approval.answer_id)
        never_sent = set(session.scalars(dropped))
        earlier = select(Approval).where(Approval.answer_id.in_(done))
        before = {one.marker: one for one in session.scalars(earlier)}
        reverted = [
            (one, _as_before(before.get(done[one.id].replaces or "")))
            for one in answers
            if one.id not in never_sent
        ]
        _add(session, desk, reverted, undoable=False)
    return answers


def comments(desk: Desk, key: str) -> list[str]:
    """This teacher's, for the question: the most used first."""
    used = (
        select(Approval.comment)
        .join(Answer, Answer.id == Approval.answer_id)
        .where(Answer.quiz_id == desk.quiz, Answer.question_key == key)
        .where(Approval.teacher_id == desk.teacher, Approval.comment != "")
        .group_by(Approval.comment)
        .order_by(func.count(Approval.batch.distinct()).desc(), func.max(Approval.id).desc())
    )
    with desk.ledger() as session:
        return list(session.scalars(used.limit(COMMENTS_OFFERED)))


def _as_before(earlier: Approval | None) -> dict[str, Any]:
    if earlier is None:
        return {"act": Act.WITHDRAW}
    return {name: getattr(earlier, name) for name in ("act", "fraction", "comment", "findings")}


def _approve(
    desk: Desk, changes: Sequence[tuple[Standing, dict[str, Any]]], undoable: bool = True
) -> int:
    with desk.ledger.begin() as session:
        _add(session, desk, changes, undoable)
    return len(changes)


def _add(
    session: Session, desk: Desk, changes: Sequence[tuple[Standing, dict[str, Any]]], undoable: bool
) -> None:
    if desk.access.mode is Mode.OFF:
        raise QuizmarkError("Quizmark is switched off for this quiz. Mark it in Moodle.")
    now = time.time()
    delay = 2 * BEAT_SECONDS - now % BEAT_SECONDS if undoable else 0
    shared = {"quiz_id": desk.quiz, "teacher_id": desk.teacher, "batch": secrets.token_hex(8)}
    session.add_all(
        Approval(
            answer_id=answer.id,
            marker=secrets.token_hex(12),
            replaces=answer.receipt,
            undoable=undoable,
            due_at=now + delay,
            **shared,
            **values,
        )
        for answer, values in changes
    )
    owe(session, [("approval", desk.quiz, one.attempt_id) for one, _ in changes[:1]], delay)
