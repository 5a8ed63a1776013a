"""The marks that bear on new answers: teachers' in the course, and those published in the quiz."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, func, select
from sqlalchemy.orm import Session

from worker.grading import items
from worker.grading.classmates import MOST_CLASSMATES
from worker.store.tables import Answer, Attempt, Decision, Question, Quiz, State, for_grader

# The newest marks that are read, so that a run costs the same however many there are.
MOST_OF_A_QUESTION = 200
MOST_OF_A_QUIZ = 1000
MOST_OF_A_COURSE = 500

Marks = Select[*tuple[Any, ...]]


def teaching_stamp(session: Session, course: int) -> str:
    """Changes whenever a teacher's mark in the course is added, changed or erased."""
    marks = _marks(State.TEACHER).where(_in_course(course))
    return str(
        session.execute(marks.with_only_columns(func.count(), func.sum(Decision.decided_at))).one()
    )


def questions(session: Session, quiz: int, keys: Collection[str]) -> dict[str, items.Question]:
    """Each with the answers that this quiz accepts for it."""
    stored = select(Question).where(Question.key.in_(keys)).order_by(Question.quiz_id == quiz)
    return {row.key: row.for_grader(row.quiz_id == quiz) for row in session.scalars(stored)}


def taught(
    session: Session, quiz: int, course: int, keys: Collection[str], repeats: Collection[str]
) -> dict[int, items.Marked]:
    """Teachers' marks by answer id, oldest first."""
    marks = _marks(State.TEACHER).where(_in_course(course)).order_by(Decision.id.desc())
    queries = [
        marks.where(Answer.repeat_key.in_(repeats), Decision.question_key.in_(keys)),
        marks.where(Answer.quiz_id == quiz).limit(MOST_OF_A_QUIZ),
        marks.where(Answer.quiz_id != quiz).limit(MOST_OF_A_COURSE),
        *(marks.where(Decision.question_key == key).limit(MOST_OF_A_QUESTION) for key in keys),
    ]
    return _read(session, quiz, queries)


def published(session: Session, quiz: int, repeats: Collection[str]) -> dict[int, items.Marked]:
    """One example of each mark that each of these answers already has."""
    marks = _marks(State.PUBLISHED).where(Answer.quiz_id == quiz, Answer.repeat_key.in_(repeats))
    examples = marks.with_only_columns(func.min(Answer.id)).group_by(
        Answer.repeat_key, Answer.unseen, Decision.question_key, Decision.score
    )
    ids = session.scalars(examples).all()
    return _read(session, quiz, [_marks(State.PUBLISHED).where(Answer.id.in_(ids))])


def classmates(session: Session, quiz: int, key: str) -> list[str]:
    """One of each distinct answer, for the sample that the grader would draw from all of them."""
    ours = (Answer.quiz_id == quiz, Answer.question_key == key, Answer.unseen.is_(None))
    distinct = select(func.min(Answer.id)).where(*ours).group_by(Answer.repeat_key)
    # One more, since a blank may be among them.
    ids = session.scalars(distinct.order_by(Answer.repeat_key).limit(MOST_CLASSMATES + 1)).all()
    return list(session.scalars(select(Answer.text).where(Answer.id.in_(ids))))


def _in_course(course: int) -> ColumnElement[bool]:
    return Answer.quiz_id.in_(select(Quiz.id).where(Quiz.course_id == course))


def _marks(state: State) -> Marks:
    answer = Answer.id, Answer.quiz_id, Answer.text, Answer.unseen
    return (
        select(*answer, Decision.score, Decision.question_key, Attempt.student_id)
        .select_from(Answer)
        .join(Decision, and_(Decision.answer_id == Answer.id, Decision.current))
        .join(Attempt, and_(Attempt.quiz_id == Answer.quiz_id, Attempt.id == Answer.attempt_id))
        .where(Answer.state == state, Decision.score.is_not(None))
    )


def _read(session: Session, quiz: int, queries: list[Marks]) -> dict[int, items.Marked]:
    rows = {row.id: row for query in queries for row in session.execute(query)}
    asked = questions(session, quiz, {row.question_key for row in rows.values()})
    return {
        number: items.Marked(
            for_grader(row, asked[row.question_key]), row.score, row.student_id, row.quiz_id == quiz
        )
        for number, row in sorted(rows.items())
    }
