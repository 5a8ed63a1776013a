"""Copies what Moodle says of some attempts into the ledger."""

import hashlib
import json
import time
from dataclasses import astuple

from sqlalchemy import delete, insert, select, update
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
_COLUMNS = [name for name in Answer.__table__.columns.keys() if name != "id"]  # noqa: SIM118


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
    """Writes only at the end, and new answers in bulk: on SQLite the webhook waits meanwhile."""
    questions = {source.id: as_question(source) for source in page.questions}
    keys = {number: question_key(question) for number, question in questions.items()}
    short = {source.id for source in page.questions if source.type == "shortanswer"}
    known, replaced = _known_answers(session, quiz, page.attempts)
    new = []
    for attempt in page.attempts:
        for source in attempt.answers:
            if not (answer := known.get((attempt.id, source.slot))):
                new.append(answer := _new_answer(quiz, attempt.id, source))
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
    plain = [{name: getattr(one, name) for name in _COLUMNS} for one in new if not one.decisions]
    for question in set(questions.values()):
        stored_question(session, quiz, question)
    _save_attempts(session, quiz, page)
    if replaced:
        session.execute(delete(Answer).where(Answer.id.in_(replaced)))
    session.add_all(one for one in new if one.decisions)
    if plain:
        session.connection().execute(insert(Answer), plain)


def _known_answers(
    session: Session, quiz: int, attempts: list[messages.Attempt]
) -> tuple[dict[tuple[int, int], Answer], list[int]]:
    """Those that still stand; and those whose place now has another text, as after a restore."""
    hashes = {(a.id, answer.slot): answer.hash for a in attempts for answer in a.answers}
    theirs = Answer.quiz_id == quiz, Answer.attempt_id.in_([attempt.id for attempt in attempts])
    known, replaced = {}, []
    for answer in session.scalars(select(Answer).where(*theirs)):
        if hashes.get(place := (answer.attempt_id, answer.slot)) == answer.hash:
            known[place] = answer
        else:
            replaced.append(answer.id)
    return known, replaced


def _save_attempts(session: Session, quiz: int, page: messages.Answers) -> None:
    rows = {
        one.id: {"quiz_id": quiz, "id": one.id, "student_id": one.student}
        | {"revision": one.revision, "finished_at": one.timefinish}
        for one in page.attempts
    }
    ours = Attempt.quiz_id == quiz
    stored = set(session.scalars(select(Attempt.id).where(ours, Attempt.id.in_(rows))))
    if stored:
        session.execute(update(Attempt), [rows.pop(number) for number in stored])
    if rows:
        session.connection().execute(insert(Attempt), list(rows.values()))
    if page.gone:
        session.execute(delete(Attempt).where(ours, Attempt.id.in_(page.gone)))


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
