"""One teacher at one quiz, and the answers that they may see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ColumnElement, and_, select
from sqlalchemy.orm import Session

from worker.errors import QuizmarkError
from worker.grading.grader import Grader
from worker.grading.items import Marked
from worker.marking.judging import Case, Stored
from worker.moodle.client import Moodle
from worker.moodle.messages import QuizAccess
from worker.store import precedents
from worker.store.database import Ledger
from worker.store.tables import UNSENT, Act, Answer, Approval, Attempt, Decision, State, for_grader


class NotAllowedError(QuizmarkError):
    """The teacher lacks the right."""


class Place(StrEnum):
    HELD = auto()
    AUTOMATIC = auto()
    TEACHER = auto()
    WAITING = auto()
    SETTLED = auto()  # by Moodle itself


_PLACES = {
    State.HELD: Place.HELD,
    State.LEFT: Place.HELD,
    State.PUBLISHED: Place.AUTOMATIC,
    State.TEACHER: Place.TEACHER,
    State.SETTLED: Place.SETTLED,
}
_AFTER = {Act.MARK: Place.TEACHER, Act.ACCEPT: Place.AUTOMATIC, Act.WITHDRAW: Place.HELD}


@dataclass(slots=True)
class Standing:
    """An answer as the teacher should see it: the ledger's, with what Moodle has yet to hear."""

    id: int
    attempt_id: int
    slot: int
    question_key: str
    repeat_key: str
    text: str
    unseen: str | None
    apart: str | None
    max_mark: float
    matched_fraction: float | None
    state: State
    in_doubt: bool
    receipt: str | None
    student_id: int
    reason: str | None
    fraction: float | None
    risk: float | None
    place: Place = Place.WAITING
    unsent: bool = False

    @property
    def blocks_grade(self) -> bool:
        return self.matched_fraction is None and self.place in (Place.HELD, Place.WAITING)

    @property
    def changeable(self) -> bool:
        """A mark that was given in Moodle is changed in Moodle."""
        return self.max_mark > 0 and (self.place is not Place.TEACHER or self.receipt is not None)


_COLUMNS: tuple[Any, ...] = (
    *(Answer.id, Answer.attempt_id, Answer.slot, Answer.question_key, Answer.repeat_key),
    *(Answer.text, Answer.unseen, Answer.apart, Answer.max_mark, Answer.matched_fraction),
    *(Answer.state, Answer.in_doubt, Answer.receipt, Attempt.student_id),
    *(Decision.reason, Decision.score, Decision.risk),
)


@dataclass(frozen=True)
class Desk:
    ledger: Ledger
    moodle: Moodle
    grader: Grader
    quiz: int
    teacher: int
    access: QuizAccess

    def require_manager(self) -> None:
        if not self.access.manage:
            raise NotAllowedError("This needs the right to manage the quiz.")

    def standings(self, session: Session, *conditions: ColumnElement[bool]) -> list[Standing]:
        """Every page and action finds its answers here, so here they are kept to the groups."""
        # Read first: an approval that the job settles meanwhile then shows in one or the other.
        unsent = self.unsent(session)
        rows: Iterable[Any] = session.execute(
            select(*_COLUMNS)
            .select_from(Answer)
            .join(Attempt, and_(Attempt.quiz_id == Answer.quiz_id, Attempt.id == Answer.attempt_id))
            .outerjoin(Decision, and_(Decision.answer_id == Answer.id, Decision.current))
            .where(Answer.quiz_id == self.quiz, *conditions)
            .order_by(Answer.id)
        )
        found = [Standing(*row) for row in rows if self.access.shows(row.student_id)]
        for one in found:
            one.place = _PLACES.get(one.state, Place.WAITING)
            if one.place is Place.HELD and one.reason is None:
                one.place = Place.SETTLED
            if approval := unsent.get(one.id):
                one.place, one.fraction = _AFTER[Act(approval.act)], approval.fraction
                one.receipt, one.unsent, one.in_doubt = approval.marker, True, False
            elif one.place not in (Place.TEACHER, Place.AUTOMATIC):
                one.fraction = None
        return found

    def unsent(self, session: Session) -> dict[int, Approval]:
        """Each answer's newest."""
        waiting = select(Approval).where(Approval.quiz_id == self.quiz, Approval.stage.in_(UNSENT))
        return {one.answer_id: one for one in session.scalars(waiting.order_by(Approval.id))}

    def case(self, session: Session, answers: Sequence[Stored]) -> Case:
        """Learns from marks as soon as they are given, whoever gave them."""
        unsent = self.unsent(session)
        rows = session.execute(
            select(Answer.id, Answer.question_key, Answer.text, Answer.unseen, Attempt.student_id)
            .join(Attempt, and_(Attempt.quiz_id == Answer.quiz_id, Attempt.id == Answer.attempt_id))
            .where(Answer.id.in_([one.answer_id for one in unsent.values() if one.act == Act.MARK]))
        ).all()
        asked = precedents.questions(session, self.quiz, {row.question_key for row in rows})
        marks: dict[int, Marked | None] = dict.fromkeys(unsent)
        for row in rows:
            answer = for_grader(row, asked[row.question_key])
            marks[row.id] = Marked(answer, unsent[row.id].fraction or 0, row.student_id)
        return Case(session, self.quiz, self.access.course, answers, marks)
