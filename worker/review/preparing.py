"""Before the quiz: what is amiss, how sample answers would fare, and more answers to accept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select

from worker.errors import QuizmarkError
from worker.grading import items
from worker.grading.reasons import Reason
from worker.grading.text import clean
from worker.marking.intake import question_key, stored_question
from worker.moodle.messages import Mode, QuizAccess
from worker.moodle.questions import as_question
from worker.review.desk import Desk
from worker.store import precedents
from worker.store.tables import Question
from worker.store.work import ensure_quiz, owe

MOST_SAMPLES = 50
MOST_ACCEPTED = 20


@dataclass(frozen=True)
class Asked:
    key: str
    in_moodle: items.Question
    accepted: tuple[str, ...]
    is_short: bool
    fault: Reason | None

    @property
    def question(self) -> items.Question:
        return replace(self.in_moodle, references=self.in_moodle.references + self.accepted)


def questions(desk: Desk) -> list[Asked]:
    with desk.ledger() as session:
        stored = select(Question.key, Question.accepted).filter_by(quiz_id=desk.quiz)
        accepted = dict(session.execute(stored).all())
    found = {}
    for source in desk.moodle.questions(desk.quiz, desk.teacher):
        key = question_key(question := as_question(source))
        asked = Asked(key, question, (*accepted.get(key, ()),), source.type == "shortanswer", None)
        found[key] = replace(asked, fault=desk.grader.reader.fault(asked.question))
    return list(found.values())


def warnings(access: QuizAccess) -> Iterator[str]:
    if access.moment == "close" or not access.closes:
        return
    if access.earlymarks:
        yield (
            "Students would see their marks while the quiz is still open. For an exam, set "
            '"When to mark" to "At quiz close", or show marks only "After the quiz is closed" '
            "in the review options."
        )
    if access.earlycomments and access.feedback != "mark":
        yield (
            "Feedback would quote the reference while others can still answer. Set the feedback "
            'to "The mark only", or show specific feedback only "After the quiz is closed".'
        )


def try_answers(desk: Desk, asked: Asked, samples: str) -> list[tuple[str, items.Decision]]:
    """One answer a line. Nothing is kept."""
    texts = clean(samples).splitlines()
    if len(texts) > MOST_SAMPLES:
        raise QuizmarkError(f"Try at most {MOST_SAMPLES} answers at a time.")
    with desk.ledger() as session:
        taught = precedents.taught(session, desk.quiz, desk.access.course, [asked.key], [])
    decisions = desk.grader.grade(
        [items.Answer(asked.question, text) for text in texts],
        taught=list(taught.values()),
        everything=desk.access.mode is Mode.EVERYTHING,
    )
    return list(zip(texts, decisions, strict=True))


def set_accepted(desk: Desk, asked: Asked, texts: Sequence[str]) -> None:
    desk.require_manager()
    accepted = tuple(dict.fromkeys(filter(None, map(clean, texts))))
    if len(accepted) > MOST_ACCEPTED:
        raise QuizmarkError(f"A question has at most {MOST_ACCEPTED} more accepted answers.")
    fault = desk.grader.reader.fault(replace(asked, accepted=accepted).question)
    if fault and fault is not asked.fault and len(accepted) > len(asked.accepted):
        raise QuizmarkError(f"That cannot serve as a reference. {fault.explanation}")
    ensure_quiz(desk.ledger, desk.quiz)
    with desk.ledger.begin() as session:
        stored_question(session, desk.quiz, asked.in_moodle).accepted = list(accepted)
        owe(session, [("references.changed", desk.quiz, None)])
