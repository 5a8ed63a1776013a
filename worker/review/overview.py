"""The quiz at a glance."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from worker.grading.calibration import A_FIFTH
from worker.grading.reasons import Reason
from worker.review.desk import Desk, Place, Standing
from worker.store import precedents
from worker.store.tables import Answer, Approval, Decision, Quiz, Stage, State, Status

BANDS = 5
CHECKED = "Confident marks, drawn at random for you to check"
CONFIDENT = "Other confident marks that you looked at"
UNSURE = "Suggestions for held answers"


@dataclass
class Agreement:
    close: int = 0
    compared: int = 0

    def add(self, ours: float, theirs: float) -> None:
        self.close += abs(ours - theirs) <= A_FIFTH
        self.compared += 1


@dataclass(frozen=True)
class Progress:
    key: str
    text: str
    places: Counter[Place]
    likely_off: float  # of the held answers' suggestions
    spread: list[int]  # marks from none to full, in fifths


@dataclass
class Overview:
    questions: list[Progress]
    places: Counter[Place]
    attempts: int
    ungraded: Counter[int]  # unmarked essays, by attempt
    in_doubt: int
    unsent: int
    error: str | None
    refused: list[Approval]
    agreement: dict[str, Agreement] = field(default_factory=dict)


def overview(desk: Desk) -> Overview:
    with desk.ledger() as session:
        answers = desk.standings(session)
        by_question = defaultdict(list)
        for one in sorted(answers, key=lambda one: one.slot):
            by_question[one.question_key].append(one)
        asked = precedents.questions(session, desk.quiz, by_question)
        return Overview(
            [_progress(key, asked[key].text, some) for key, some in by_question.items()],
            Counter(one.place for one in answers),
            len({one.attempt_id for one in answers}),
            Counter(one.attempt_id for one in answers if one.blocks_grade),
            sum(one.in_doubt for one in answers),
            sum(one.unsent for one in answers),
            session.scalar(select(Quiz.last_error).filter_by(id=desk.quiz)),
            _refused(session, desk, answers),
            _agreement(session, desk, {one.id for one in answers}),
        )


def _progress(key: str, text: str, answers: Sequence[Standing]) -> Progress:
    bands = Counter(int(one.fraction * BANDS + 0.5) for one in answers if one.fraction is not None)
    places = Counter(one.place for one in answers)
    likely_off = sum(one.risk or 0 for one in answers if one.place is Place.HELD)
    return Progress(key, text, places, likely_off, [bands[band] for band in range(BANDS + 1)])


def _refused(session: Session, desk: Desk, answers: Sequence[Standing]) -> list[Approval]:
    """This teacher's, where nothing has been done on the pages since."""
    refused = select(Approval).filter_by(quiz_id=desk.quiz, stage=Stage.REFUSED)
    again = Approval.answer_id.in_(refused.with_only_columns(Approval.answer_id).scalar_subquery())
    newest = {
        one.answer_id: one for one in session.scalars(select(Approval).where(again).order_by("id"))
    }
    return [
        approval
        for one in answers
        if (approval := newest.get(one.id))
        and (approval.stage, approval.teacher_id) == (Stage.REFUSED, desk.teacher)
    ]


def _agreement(session: Session, desk: Desk, shown: set[int]) -> dict[str, Agreement]:
    """Each teacher's mark beside the last suggestion that was made without it."""
    decisions = session.execute(
        select(Decision.answer_id, Decision.current, Decision.status, Decision.reason)
        .add_columns(Decision.score, Decision.suggestion)
        .join(Answer, Answer.id == Decision.answer_id)
        .where(Answer.quiz_id == desk.quiz, Answer.state == State.TEACHER)
        .order_by(Decision.id)
    ).all()
    marks = {one.answer_id: one.score for one in decisions if one.current}
    ours = {one.answer_id: one for one in decisions if one.suggestion is not None}
    found = {name: Agreement() for name in (CHECKED, CONFIDENT, UNSURE)}
    for number in ours.keys() & marks.keys() & shown:
        one = ours[number]
        unsure = one.status == Status.REVIEW or one.reason == Reason.ACCEPTED
        kind = CHECKED if one.reason == Reason.SPOT_CHECK else UNSURE if unsure else CONFIDENT
        found[kind].add(one.suggestion or 0, marks[number] or 0)
    return {name: one for name, one in found.items() if one.compared}
