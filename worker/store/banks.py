"""The ledger's tables for question banks that are made on the pages."""

from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from worker.store.tables import Table


class Phase(StrEnum):
    GENERATING = auto()
    IMPORTING = auto()
    IDLE = auto()


class Bank(Table):
    __tablename__ = "banks"
    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(index=True)
    teacher_id: Mapped[int]
    title: Mapped[str]
    count: Mapped[int]
    mix: Mapped[dict[str, Any]]
    created_at: Mapped[float]
    phase: Mapped[str] = mapped_column(default=Phase.GENERATING, index=True)
    lease_until: Mapped[float] = mapped_column(default=0)
    step: Mapped[str] = mapped_column(default="Waiting for its turn")
    share_done: Mapped[float] = mapped_column(default=0)
    error: Mapped[str | None]
    problems: Mapped[list[str]] = mapped_column(default=list)
    sections: Mapped[list[str]] = mapped_column(default=list)
    category: Mapped[str] = mapped_column(default="Quizmark")
    ready: Mapped[bool] = mapped_column(default=False)


class BankFile(Table):
    """Material, kept only until the bank is generated."""

    __tablename__ = "bank_files"
    id: Mapped[int] = mapped_column(primary_key=True)
    bank_id: Mapped[int] = mapped_column(ForeignKey("banks.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    key: Mapped[str | None]  # Moodle's, for a piece of the course
    content: Mapped[bytes] = mapped_column(default=b"")


class BankQuestion(Table):
    __tablename__ = "bank_questions"
    id: Mapped[int] = mapped_column(primary_key=True)
    bank_id: Mapped[int] = mapped_column(ForeignKey("banks.id", ondelete="CASCADE"), index=True)
    fields: Mapped[dict[str, Any]]  # as in a bank's JSON Lines
    wordings: Mapped[list[str]]
    dropped: Mapped[bool] = mapped_column(default=False)
    outcome: Mapped[str | None]  # of its last import
