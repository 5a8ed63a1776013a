"""Health and Prometheus endpoints. They give counts for the whole site, and nothing of anybody."""

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from sqlalchemy import func, select

from webhook.service import service
from worker.operations.status import status_of
from worker.store.tables import Answer, Quiz, State, Sweep

blueprint = Blueprint("monitoring", __name__)


@blueprint.get("/health")
def health() -> ResponseReturnValue:
    with service().resources.ledger() as session:
        session.execute(select(1))
    return {"status": "ok"}


@blueprint.get("/metrics")
def metrics() -> ResponseReturnValue:
    """Read from the ledger, so that they cover every worker."""
    with service().resources.ledger() as session:
        status = status_of(session)
        by_state = dict(session.execute(select(Answer.state, func.count()).group_by("state")).all())
        failing = session.scalar(select(func.count(Quiz.id)).where(Quiz.failures > 0))
        swept = session.scalar(select(Sweep.succeeded_at))
    registry = CollectorRegistry()
    for name, meaning, value in [
        ("backlog_events", "Events that no run has yet covered", status.waiting),
        ("backlog_age_seconds", "How long the oldest has waited", status.age),
        ("failing_quizzes", "Quizzes whose last run failed", failing),
        ("set_aside_items", "Attempts and answers that kept failing", status.failed_count),
        ("last_sweep_timestamp_seconds", "When Moodle's quizzes were last listed", swept),
    ]:
        Gauge(f"quizmark_{name}", meaning, registry=registry).set(value or 0)
    answers = Gauge("quizmark_answers", "Answers in the ledger", ["state"], registry=registry)
    for state in State:
        answers.labels(state).set(by_state.get(state, 0))
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
