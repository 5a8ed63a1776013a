"""The ledger's tables. Times are seconds since 1970; ids of quizzes and attempts are Moodle's."""

from enum import StrEnum, auto
from typing import Any, ClassVar, Protocol

from sqlalchemy import (
    JSON,
    BigInteger,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Text,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from worker.grading import items
from worker.grading.reasons import Reason

MOST_TRIES = 3


class State(StrEnum):
    WAITING = auto()  # not due: the quiz is open, or the attempt predates switching on
    NEW = auto()
    HELD = auto()  # for the teacher; decided again when there is more to learn from
    LEFT = auto()  # for the teacher, whatever is learned
    OWED = auto()  # decided, and not yet known to be in Moodle
    PUBLISHED = auto()
    TEACHER = auto()
    SETTLED = auto()  # Moodle needs no mark for it


class Status(StrEnum):
    AUTO = auto()
    SUGGESTED = auto()
    REVIEW = auto()
    TEACHER = auto()


KEPT = (Status.AUTO, Status.TEACHER)  # marks that were or may have been given


class Table(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        int: BigInteger().with_variant(Integer, "sqlite"),
        float: Double,
        str: Text,
        list[str]: JSON,
        dict[str, Any]: JSON,
    }


class Event(Table):
    """Work owed: where to look, and from when. It stays until a run has covered it."""

    __tablename__ = "events"
    id: Mapped[int] = mapped_column(primary_key=True)
    quiz_id: Mapped[int] = mapped_column(index=True)
    attempt_id: Mapped[int | None]  # None: the whole quiz
    type: Mapped[str]
    received_at: Mapped[float]
    due_at: Mapped[float]


class Quiz(Table):
    __tablename__ = "quizzes"
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    course_id: Mapped[int | None] = mapped_column(index=True)
    revision: Mapped[str | None]  # Moodle's, as of the last look at the whole quiz
    checked_at: Mapped[float] = mapped_column(default=0)
    lease_token: Mapped[str | None]
    lease_until: Mapped[float] = mapped_column(default=0)
    failures: Mapped[int] = mapped_column(default=0)
    last_error: Mapped[str | None]
    runs_begun: Mapped[int] = mapped_column(default=0)  # since the last that ended in order
    suspect: Mapped[int | None]  # the answer that is being tried alone


class Failure(Table):
    """An attempt or an answer that keeps failing. After MOST_TRIES it waits for an admin."""

    __tablename__ = "failures"
    quiz_id: Mapped[int] = mapped_column(
        ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True
    )
    attempt_id: Mapped[int] = mapped_column(primary_key=True)
    slot: Mapped[int] = mapped_column(primary_key=True)  # 0: the whole attempt
    reason: Mapped[str]
    tries: Mapped[int]
    failed_at: Mapped[float]


class Sweep(Table):
    """How the periodic look at Moodle last went. There is one row."""

    __tablename__ = "sweeps"
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    succeeded_at: Mapped[float | None]
    error: Mapped[str | None]


class Attempt(Table):
    __tablename__ = "attempts"
    quiz_id: Mapped[int] = mapped_column(
        ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    student_id: Mapped[int]
    finished_at: Mapped[float]
    revision: Mapped[str]


class Question(Table):
    __tablename__ = "questions"
    quiz_id: Mapped[int] = mapped_column(
        ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True
    )
    key: Mapped[str] = mapped_column(primary_key=True, index=True)  # a hash of the next three
    text: Mapped[str]
    references: Mapped[list[str]]
    template: Mapped[str]
    accepted: Mapped[list[str]] = mapped_column(default=list)  # added on the pages

    def for_grader(self, with_accepted: bool = True) -> items.Question:
        accepted = self.accepted if with_accepted else []
        return items.Question(self.text, (*self.references, *accepted), self.template)


class Answer(Table):
    __tablename__ = "answers"
    __table_args__ = (
        UniqueConstraint("quiz_id", "attempt_id", "slot"),
        ForeignKeyConstraint(
            ["quiz_id", "attempt_id"], ["attempts.quiz_id", "attempts.id"], ondelete="CASCADE"
        ),
        Index(None, "quiz_id", "state", "basis"),
        Index(None, "quiz_id", "question_key", "repeat_key"),
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    quiz_id: Mapped[int]
    attempt_id: Mapped[int]
    slot: Mapped[int]
    hash: Mapped[str]
    text: Mapped[str]
    unseen: Mapped[str | None]
    repeat_key: Mapped[str] = mapped_column(index=True)
    question_key: Mapped[str]
    moodle_question_id: Mapped[int]
    sequence: Mapped[int]
    max_mark: Mapped[float]
    matched_fraction: Mapped[float | None]  # what Moodle gave a short answer; None for an essay
    state: Mapped[str]
    basis: Mapped[str] = mapped_column(default="")  # a hash of all that its decision rests on
    refusals: Mapped[int] = mapped_column(default=0)
    receipt: Mapped[str | None]  # of Moodle's last grading step, if it came through Quizmark
    apart: Mapped[str | None]  # shared by the answers that were taken out of a group together
    in_doubt: Mapped[bool] = mapped_column(default=False)  # of a published mark
    decisions: Mapped[list["Decision"]] = relationship(
        cascade="all, delete-orphan", passive_deletes=True, order_by="Decision.id", lazy="selectin"
    )

    @property
    def decision(self) -> "Decision | None":
        return next((decision for decision in self.decisions if decision.current), None)

    def decide(self, decision: "Decision | None") -> None:
        """An estimate is replaced, unless by a
        teacher's mark, whose agreement with it is measured."""
        by_teacher = decision is not None and decision.status == Status.TEACHER
        kept = [d for d in self.decisions if by_teacher or d.status in KEPT]
        self.decisions = kept if decision is None or decision in kept else [*kept, decision]
        for one in self.decisions:
            one.current = one is decision


class Written(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def unseen(self) -> str | None: ...


def for_grader(answer: Written, question: items.Question) -> items.Answer:
    unseen = Reason(answer.unseen) if answer.unseen else None
    return items.Answer(question, "" if unseen is Reason.SET_ASIDE else answer.text, unseen)


class Decision(Table):
    __tablename__ = "decisions"
    id: Mapped[int] = mapped_column(primary_key=True)
    answer_id: Mapped[int] = mapped_column(ForeignKey("answers.id", ondelete="CASCADE"), index=True)
    current: Mapped[bool]
    question_key: Mapped[str]  # the question as it then stood
    status: Mapped[str]
    reason: Mapped[str]
    score: Mapped[float | None]
    suggestion: Mapped[float | None]  # the mark that Quizmark gave, or would give
    risk: Mapped[float | None]  # the chance that a teacher's is more than a fifth from that
    verdict: Mapped[str | None]
    reference: Mapped[str | None]
    found: Mapped[list[str]] = mapped_column(default=list)
    missing: Mapped[list[str]] = mapped_column(default=list)
    model_version: Mapped[str | None]
    teacher_id: Mapped[int | None]  # None: Quizmark decided
    marker: Mapped[str | None]  # names this decision in Moodle's step
    decided_at: Mapped[float]
    published_at: Mapped[float | None]


class Act(StrEnum):
    MARK = auto()
    ACCEPT = auto()  # a suggestion, unread: it still counts as automatic
    WITHDRAW = auto()


class Stage(StrEnum):
    PENDING = auto()  # it can still be taken back without Moodle's knowing
    SENDING = auto()
    SAVED = auto()
    REFUSED = auto()


UNSENT = (Stage.PENDING, Stage.SENDING)


class Approval(Table):
    """What a teacher did to an answer on the pages. Only the job carries it to Moodle."""

    __tablename__ = "approvals"
    __table_args__ = (Index(None, "quiz_id", "stage"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    answer_id: Mapped[int] = mapped_column(ForeignKey("answers.id", ondelete="CASCADE"), index=True)
    quiz_id: Mapped[int]
    teacher_id: Mapped[int]
    batch: Mapped[str] = mapped_column(index=True)  # one press of a key
    undoable: Mapped[bool]
    act: Mapped[str]
    fraction: Mapped[float | None]
    comment: Mapped[str] = mapped_column(default="")
    findings: Mapped[dict[str, Any]] = mapped_column(default=dict)  # of an accepted suggestion
    marker: Mapped[str]
    replaces: Mapped[str | None]
    stage: Mapped[str] = mapped_column(default=Stage.PENDING)
    tries: Mapped[int] = mapped_column(default=0)
    refusal: Mapped[str | None]
    due_at: Mapped[float]


class Claim(Table):
    """Keeps an answer that is on one marker's screen off the others'."""

    __tablename__ = "claims"
    answer_id: Mapped[int] = mapped_column(
        ForeignKey("answers.id", ondelete="CASCADE"), primary_key=True
    )
    teacher_id: Mapped[int]
    until: Mapped[float]


class Visit(Table):
    """A teacher's stay on the pages of one quiz or course."""

    __tablename__ = "visits"
    launch: Mapped[str] = mapped_column(primary_key=True)  # so that each launch is used once
    cookie_hash: Mapped[str] = mapped_column(index=True)
    scope: Mapped[str]
    teacher_id: Mapped[int]
    form_token: Mapped[str]
    expires_at: Mapped[float]
