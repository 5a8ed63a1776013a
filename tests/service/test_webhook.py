import json
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from sqlalchemy import select, text
from standardwebhooks.webhooks import Webhook

from tests.moodle_sites.stand_in import signed_headers
from tests.running import SECRET
from webhook.app import create_app
from worker.store.tables import Event
from worker.tasks import Resources

EVENT = {"type": "attempt.submitted", "quiz": 12, "attempt": 345}
BODY = json.dumps({"site": "https://moodle.example.edu", "events": [EVENT]})


@pytest.fixture
def owed(ledger):
    def owed():
        with ledger() as session:
            return [(event.quiz_id, event.attempt_id) for event in session.scalars(select(Event))]

    return owed


@pytest.fixture
def post(settings):
    def post(body=BODY, headers=None, wake=None):
        client = create_app(Resources(settings), wake or Mock()).test_client()
        headers = signed_headers(Webhook(SECRET), body) if headers is None else headers
        return client.post("/webhook", data=body, headers=headers).status_code

    return post


def test_an_event_is_durable_before_the_workers_are_woken(post, owed):
    seen = []
    assert post(wake=lambda: seen.extend(owed())) == 202
    assert seen == [(12, 345)]


@pytest.mark.parametrize(
    "headers",
    [
        lambda: {},
        lambda: signed_headers(Webhook("A" * 44), BODY),
        lambda: signed_headers(Webhook(SECRET), BODY + " "),
        lambda: signed_headers(Webhook(SECRET), BODY, datetime.now(UTC) - timedelta(minutes=6)),
        lambda: signed_headers(Webhook(SECRET), BODY) | {"webhook-signature": "nonsense"},
        lambda: signed_headers(Webhook(SECRET), BODY) | {"webhook-timestamp": "1e400"},
    ],
)
def test_a_missing_wrong_or_stale_signature_is_401(post, owed, headers):
    assert (post(headers=headers()), owed()) == (401, [])


@pytest.mark.parametrize(
    "body",
    ["", "{", "[]", '{"events": []}', BODY.replace("12", '"12"'), BODY.replace("12", "1" * 30)],
)
def test_a_malformed_body_is_400(post, owed, body):
    assert (post(body), owed()) == (400, [])


def test_an_oversized_body_is_413(post):
    assert post(BODY + " " * 2**20) == 413


def test_a_staging_copy_with_the_same_secret_is_refused(post, owed):
    assert (post(BODY.replace("moodle.", "staging.")), owed()) == (403, [])


def test_an_event_that_cannot_be_stored_is_not_accepted(post, ledger):
    with ledger.begin() as session:
        session.execute(text("DROP TABLE events"))
    assert post() == 503
