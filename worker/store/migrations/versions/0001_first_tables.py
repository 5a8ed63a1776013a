"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None
INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "banks",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("course_id", INTEGER, nullable=False),
        sa.Column("teacher_id", INTEGER, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("count", INTEGER, nullable=False),
        sa.Column("mix", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("phase", sa.Text(), nullable=False),
        sa.Column("lease_until", sa.Double(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("share_done", sa.Double(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("problems", sa.JSON(), nullable=False),
        sa.Column("sections", sa.JSON(), nullable=False),
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_banks"),
    )
    op.create_index("ix_banks_course_id", "banks", ["course_id"])
    op.create_index("ix_banks_phase", "banks", ["phase"])
    op.create_table(
        "events",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("attempt_id", INTEGER, nullable=True),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("received_at", sa.Double(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
    )
    op.create_index("ix_events_quiz_id", "events", ["quiz_id"])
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
        sa.Column("runs_begun", INTEGER, nullable=False),
        sa.Column("suspect", INTEGER, nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_quizzes"),
    )
    op.create_index("ix_quizzes_course_id", "quizzes", ["course_id"])
    op.create_table(
        "sweeps",
        sa.Column("id", INTEGER, autoincrement=False, nullable=False),
        sa.Column("succeeded_at", sa.Double(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_sweeps"),
    )
    op.create_table(
        "visits",
        sa.Column("launch", sa.Text(), nullable=False),
        sa.Column("cookie_hash", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("teacher_id", INTEGER, nullable=False),
        sa.Column("form_token", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("launch", name="pk_visits"),
    )
    op.create_index("ix_visits_cookie_hash", "visits", ["cookie_hash"])
    op.create_table(
        "attempts",
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("student_id", INTEGER, nullable=False),
        sa.Column("finished_at", sa.Double(), nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_attempts_quiz_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz_id", "id", name="pk_attempts"),
    )
    op.create_table(
        "bank_files",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("bank_id", INTEGER, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=True),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["bank_id"], ["banks.id"], name="fk_bank_files_bank_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_bank_files"),
    )
    op.create_index("ix_bank_files_bank_id", "bank_files", ["bank_id"])
    op.create_table(
        "bank_questions",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("bank_id", INTEGER, nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.Column("wordings", sa.JSON(), nullable=False),
        sa.Column("dropped", sa.Boolean(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["bank_id"], ["banks.id"], name="fk_bank_questions_bank_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_bank_questions"),
    )
    op.create_index("ix_bank_questions_bank_id", "bank_questions", ["bank_id"])
    op.create_table(
        "failures",
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("attempt_id", INTEGER, nullable=False),
        sa.Column("slot", INTEGER, nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("tries", INTEGER, nullable=False),
        sa.Column("failed_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_failures_quiz_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz_id", "attempt_id", "slot", name="pk_failures"),
    )
    op.create_table(
        "questions",
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("references", sa.JSON(), nullable=False),
        sa.Column("template", sa.Text(), nullable=False),
        sa.Column("accepted", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_questions_quiz_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz_id", "key", name="pk_questions"),
    )
    op.create_index("ix_questions_key", "questions", ["key"])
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
        sa.Column("receipt", sa.Text(), nullable=True),
        sa.Column("apart", sa.Text(), nullable=True),
        sa.Column("in_doubt", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id", "attempt_id"],
            ["attempts.quiz_id", "attempts.id"],
            name="fk_answers_quiz_id_attempt_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_answers"),
        sa.UniqueConstraint(
            "quiz_id", "attempt_id", "slot", name="uq_answers_quiz_id_attempt_id_slot"
        ),
    )
    op.create_index(
        "ix_answers_quiz_id_question_key_repeat_key",
        "answers",
        ["quiz_id", "question_key", "repeat_key"],
    )
    op.create_index("ix_answers_quiz_id_state_basis", "answers", ["quiz_id", "state", "basis"])
    op.create_index("ix_answers_repeat_key", "answers", ["repeat_key"])
    op.create_table(
        "approvals",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("answer_id", INTEGER, nullable=False),
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("teacher_id", INTEGER, nullable=False),
        sa.Column("batch", sa.Text(), nullable=False),
        sa.Column("undoable", sa.Boolean(), nullable=False),
        sa.Column("act", sa.Text(), nullable=False),
        sa.Column("fraction", sa.Double(), nullable=True),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.Column("findings", sa.JSON(), nullable=False),
        sa.Column("marker", sa.Text(), nullable=False),
        sa.Column("replaces", sa.Text(), nullable=True),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("tries", INTEGER, nullable=False),
        sa.Column("refusal", sa.Text(), nullable=True),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["answer_id"], ["answers.id"], name="fk_approvals_answer_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_approvals"),
    )
    op.create_index("ix_approvals_answer_id", "approvals", ["answer_id"])
    op.create_index("ix_approvals_batch", "approvals", ["batch"])
    op.create_index("ix_approvals_quiz_id_stage", "approvals", ["quiz_id", "stage"])
    op.create_table(
        "claims",
        sa.Column("answer_id", INTEGER, nullable=False),
        sa.Column("teacher_id", INTEGER, nullable=False),
        sa.Column("until", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["answer_id"], ["answers.id"], name="fk_claims_answer_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("answer_id", name="pk_claims"),
    )
    op.create_table(
        "decisions",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("answer_id", INTEGER, nullable=False),
        sa.Column("current", sa.Boolean(), nullable=False),
        sa.Column("question_key", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("suggestion", sa.Double(), nullable=True),
        sa.Column("risk", sa.Double(), nullable=True),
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
            ["answer_id"], ["answers.id"], name="fk_decisions_answer_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_decisions"),
    )
    op.create_index("ix_decisions_answer_id", "decisions", ["answer_id"])
