"""Copies what Moodle says of some attempts into the ledger."""

import hashlib
import json
import time
from dataclasses import astuple

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from worker.grading import items
from worker.grading.classmates import class_key
from worker.grading.markup import visible
from worker.grading.reasons import Reason
from worker.grading.repeats import repeat_key
from worker.moodle import messages
from worker.moodle.questions import as_question
from worker.store.tables import Answer, Attempt, Decision, Failure, Question, State, Status

MOST_REFUSALS = 5


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def question_key(question: items.Question) -> str:
    return digest(astuple(question))


def stored_question(session: Session, quiz: int, question: items.Question) -> Question:
    key, (text, references, template) = question_key(question), astuple(question)
    return session.merge(
        Question(quiz_id=quiz, key=key, text=text, references=list(references), template=template)
    )


def as_seen(source: messages.Answer) -> tuple[str, Reason | None]:
    """The answer's text, and why that is not the whole of it."""
    seen = visible(source.text)
    return seen.text, Reason.MEDIA if source.attachments else seen.unseen


def record(session: Session, quiz: int, page: messages.Answers) -> None:
    session.execute(delete(Attempt).where(Attempt.quiz_id == quiz, Attempt.id.in_(page.gone)))
    questions = {source.id: as_question(source) for source in page.questions}
    keys = {number: stored_question(session, quiz, one).key for number, one in questions.items()}
    short = {source.id for source in page.questions if source.type == "shortanswer"}
    known = _known_answers(session, quiz, page.attempts)
    for attempt in page.attempts:
        for source in attempt.answers:
            answer = known.get((attempt.id, source.slot))
            if answer is None:
                answer = _new_answer(quiz, attempt.id, source)
                session.add(answer)
            elif answer.unseen == Reason.SET_ASIDE and not _is_still_aside(session, answer):
                (answer.text, answer.unseen), answer.basis = as_seen(source), ""
            if answer.question_key != keys[source.question]:
                answer.question_key, answer.basis = keys[source.question], ""
            if answer.state not in (State.TEACHER, State.PUBLISHED):
                as_read = items.Answer(questions[source.question], answer.text)
                answer.repeat_key = class_key(repeat_key(as_read))
            answer.moodle_question_id, answer.sequence = source.question, source.sequence
            answer.max_mark, answer.receipt = source.maxmark, source.receipt
            answer.matched_fraction = (source.fraction or 0) if source.question in short else None
            answer.state = _follow(answer, source, attempt.due)
            answer.in_doubt = bool(answer.in_doubt) and answer.state == State.PUBLISHED


def _known_answers(
    session: Session, quiz: int, attempts: list[messages.Attempt]
) -> dict[tuple[int, int], Answer]:
    """Save the attempts, and drop answers whose ids now belong to others, as after a restore."""
    ids = [attempt.id for attempt in attempts]
    stored = session.scalars(select(Attempt).where(Attempt.quiz_id == quiz, Attempt.id.in_(ids)))
    rows = {row.id: row for row in stored}
    for attempt in attempts:
        row = rows.get(attempt.id) or Attempt(quiz_id=quiz, id=attempt.id)
        row.student_id, row.revision = attempt.student, attempt.revision
        row.finished_at = attempt.timefinish
        session.add(row)
    hashes = {(a.id, answer.slot): answer.hash for a in attempts for answer in a.answers}
    known = {}
    answers = select(Answer).where(Answer.quiz_id == quiz, Answer.attempt_id.in_(ids))
    for answer in session.scalars(answers).all():
        if hashes.get(place := (answer.attempt_id, answer.slot)) == answer.hash:
            known[place] = answer
        else:
            session.delete(answer)
    session.flush()
    return known


def _is_still_aside(session: Session, answer: Answer) -> bool:
    return session.get(Failure, (answer.quiz_id, answer.attempt_id, answer.slot)) is not None


def _new_answer(quiz: int, attempt: int, source: messages.Answer) -> Answer:
    text, unseen = as_seen(source)
    place = {"quiz_id": quiz, "attempt_id": attempt, "slot": source.slot}
    return Answer(**place, hash=source.hash, text=text, unseen=unseen, refusals=0)


def _follow(answer: Answer, source: messages.Answer, due: bool) -> State:
    """Bring the answer's decision in line with Moodle, and give its new state."""
    if source.grader is not None:
        return _follow_teacher(answer, source)
    if source.marker is not None:
        ours = next((one for one in answer.decisions if one.marker == source.marker), None)
        ours = ours or _decision(answer, Status.AUTO, Reason.RESTORED, source)
        if not ours.current:
            answer.basis = ""
        ours.published_at = ours.published_at or time.time()
        answer.decide(ours)
        return State.PUBLISHED
    missed = answer.matched_fraction is not None and answer.matched_fraction < 1 and answer.text
    if source.maxmark <= 0 or not (source.needsgrading or missed):
        answer.decide(None)
        return State.SETTLED
    if answer.refusals >= MOST_REFUSALS:
        return State.LEFT
    if not due:
        answer.decide(None)
        return State.WAITING
    return State(answer.state) if answer.state in (State.HELD, State.OWED) else State.NEW


def _follow_teacher(answer: Answer, source: messages.Answer) -> State:
    marked = source.fraction is not None
    status, reason = (
        (Status.TEACHER, Reason.TEACHER) if marked else (Status.REVIEW, Reason.COMMENTED)
    )
    last = answer.decision
    now = status, source.grader, source.fraction
    if not last or (last.status, last.teacher_id, last.score) != now:
        answer.decide(_decision(answer, status, reason, source))
    return State.TEACHER if marked else State.LEFT


def _decision(answer: Answer, status: Status, reason: Reason, source: messages.Answer) -> Decision:
    return Decision(
        question_key=answer.question_key,
        status=status,
        reason=reason,
        score=source.fraction,
        teacher_id=source.grader,
        marker=source.marker,
        decided_at=time.time(),
    )
