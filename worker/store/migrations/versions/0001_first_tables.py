"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None
INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("attempt_id", INTEGER, nullable=True),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("received_at", sa.Double(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_events")),
    )
    op.create_index(op.f("ix_events_quiz_id"), "events", ["quiz_id"], unique=False)
    op.create_table(
        "quizzes",
        sa.Column("id", INTEGER, autoincrement=False, nullable=False),
        sa.Column("course_id", INTEGER, nullable=True),
        sa.Column("revision", sa.Text(), nullable=True),
        sa.Column("checked_at", sa.Double(), nullable=False),
        sa.Column("lease_token", sa.Text(), nullable=True),
        sa.Column("lease_until", sa.Double(), nullable=False),
        sa.Column("failures", INTEGER, nullable=False),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_quizzes")),
    )
    op.create_index(op.f("ix_quizzes_course_id"), "quizzes", ["course_id"], unique=False)
    op.create_table(
        "attempts",
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("student_id", INTEGER, nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name=op.f("fk_attempts_quiz_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz_id", "id", name=op.f("pk_attempts")),
    )
    op.create_table(
        "questions",
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("references", sa.JSON(), nullable=False),
        sa.Column("template", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name=op.f("fk_questions_quiz_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz_id", "key", name=op.f("pk_questions")),
    )
    op.create_table(
        "answers",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("attempt_id", INTEGER, nullable=False),
        sa.Column("slot", INTEGER, nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("unseen", sa.Text(), nullable=True),
        sa.Column("repeat_key", sa.Text(), nullable=False),
        sa.Column("question_key", sa.Text(), nullable=False),
        sa.Column("moodle_question_id", INTEGER, nullable=False),
        sa.Column("sequence", INTEGER, nullable=False),
        sa.Column("max_mark", sa.Double(), nullable=False),
        sa.Column("matched_fraction", sa.Double(), nullable=True),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("basis", sa.Text(), nullable=False),
        sa.Column("refusals", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id", "attempt_id"],
            ["attempts.quiz_id", "attempts.id"],
            name=op.f("fk_answers_quiz_id_attempt_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_answers")),
        sa.UniqueConstraint(
            "quiz_id", "attempt_id", "slot", name=op.f("uq_answers_quiz_id_attempt_id_slot")
        ),
    )
    op.create_index(
        op.f("ix_answers_quiz_id_question_key_repeat_key"),
        "answers",
        ["quiz_id", "question_key", "repeat_key"],
        unique=False,
    )
    op.create_index(
        op.f("ix_answers_quiz_id_state_basis"),
        "answers",
        ["quiz_id", "state", "basis"],
        unique=False,
    )
    op.create_index(op.f("ix_answers_repeat_key"), "answers", ["repeat_key"], unique=False)
    op.create_table(
        "decisions",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("answer_id", INTEGER, nullable=False),
        sa.Column("current", sa.Boolean(), nullable=False),
        sa.Column("question_key", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("verdict", sa.Text(), nullable=True),
        sa.Column("reference", sa.Text(), nullable=True),
        sa.Column("found", sa.JSON(), nullable=False),
        sa.Column("missing", sa.JSON(), nullable=False),
        sa.Column("model_version", sa.Text(), nullable=True),
        sa.Column("teacher_id", INTEGER, nullable=True),
        sa.Column("marker", sa.Text(), nullable=True),
        sa.Column("decided_at", sa.Double(), nullable=False),
        sa.Column("published_at", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["answer_id"], ["answers.id"], name=op.f("fk_decisions_answer_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_decisions")),
    )
    op.create_index(op.f("ix_decisions_answer_id"), "decisions", ["answer_id"], unique=False)
