"""The marks that bear on new answers: teachers' in the course, and those published in the quiz."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Select, and_, func, select
from sqlalchemy.orm import Session, lazyload

from worker.grading.classmates import MOST_CLASSMATES
from worker.grading.items import Marked
from worker.store.tables import Answer, Attempt, Decision, Question, Quiz, State

# The newest marks that are read, so that a run costs the same however many there are.
MOST_OF_A_QUESTION = 200
MOST_OF_A_QUIZ = 1000
MOST_OF_A_COURSE = 500

Marks = Select[Answer, float | None, int, Question]


def teaching_stamp(session: Session, course: int) -> str:
    """Changes whenever a teacher's mark in the course is added, changed or erased."""
    marks = _marks(State.TEACHER).where(_in_course(course))
    return str(
        session.execute(marks.with_only_columns(func.count(), func.sum(Decision.decided_at))).one()
    )


def taught(
    session: Session, quiz: int, course: int, questions: Collection[str], repeats: Collection[str]
) -> list[Marked]:
    """Teachers' marks, oldest first."""
    marks = _marks(State.TEACHER).where(_in_course(course)).order_by(Decision.id.desc())
    queries = [
        marks.where(Answer.repeat_key.in_(repeats), Decision.question_key.in_(questions)),
        marks.where(Answer.quiz_id == quiz).limit(MOST_OF_A_QUIZ),
        marks.where(Answer.quiz_id != quiz).limit(MOST_OF_A_COURSE),
        *(marks.where(Decision.question_key == key).limit(MOST_OF_A_QUESTION) for key in questions),
    ]
    return _read(session, quiz, queries)


def published(session: Session, quiz: int, repeats: Collection[str]) -> list[Marked]:
    """One example of each mark that each of these answers already has."""
    marks = _marks(State.PUBLISHED).where(Answer.quiz_id == quiz, Answer.repeat_key.in_(repeats))
    examples = marks.with_only_columns(func.min(Answer.id)).group_by(
        Answer.repeat_key, Answer.unseen, Decision.question_key, Decision.score
    )
    ids = session.scalars(examples).all()
    return _read(session, quiz, [_marks(State.PUBLISHED).where(Answer.id.in_(ids))])


def classmates(session: Session, quiz: int, question: str) -> Sequence[Answer]:
    """One of each distinct answer, for the sample that the grader would draw from all of them."""
    ours = (Answer.quiz_id == quiz, Answer.question_key == question, Answer.unseen.is_(None))
    distinct = select(func.min(Answer.id)).where(*ours).group_by(Answer.repeat_key)
    # One more, since a blank may be among them.
    ids = session.scalars(distinct.order_by(Answer.repeat_key).limit(MOST_CLASSMATES + 1)).all()
    return session.scalars(
        select(Answer).where(Answer.id.in_(ids)).options(lazyload(Answer.decisions))
    ).all()


def _in_course(course: int) -> ColumnElement[bool]:
    return Answer.quiz_id.in_(select(Quiz.id).where(Quiz.course_id == course))


def _marks(state: State) -> Marks:
    return (
        select(Answer, Decision.score, Attempt.student_id, Question)
        .join(Decision, and_(Decision.answer_id == Answer.id, Decision.current))
        .join(Attempt, and_(Attempt.quiz_id == Answer.quiz_id, Attempt.id == Answer.attempt_id))
        .join(
            Question,
            and_(Question.quiz_id == Answer.quiz_id, Question.key == Decision.question_key),
        )
        .where(Answer.state == state)
    )


def _read(session: Session, quiz: int, queries: list[Marks]) -> list[Marked]:
    found = {
        answer.id: Marked(
            answer.for_grader(question.for_grader()), score, student, answer.quiz_id == quiz
        )
        for query in queries
        for answer, score, student, question in session.execute(
            query.options(lazyload(Answer.decisions))
        )
        if score is not None
    }
    return [found[key] for key in sorted(found)]
