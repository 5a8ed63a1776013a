"""POST /webhook: verify, write to the ledger, wake the workers."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field, ValidationError
from sqlalchemy.exc import OperationalError
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from worker.settings import Settings, signing_key
from worker.store.database import Ledger
from worker.store.work import owe

LARGEST_BODY = 1024 * 1024
MoodleId = Annotated[int, Field(strict=True, gt=0, lt=2**63)]
log = logging.getLogger(__name__)


class Event(BaseModel):
    # Any type is welcome, since each only says where to look.
    type: str = Field(pattern=r"^[a-z_.]{1,64}$")
    quiz: MoodleId
    attempt: MoodleId | None = None


class Delivery(BaseModel):
    site: str
    events: list[Event]


def events_blueprint(settings: Settings, ledger: Ledger, wake: Callable[[], None]) -> Blueprint:
    blueprint = Blueprint("events", __name__)
    verifier = Webhook(signing_key(settings.webhook_secret.get_secret_value()))

    @blueprint.post("/webhook")
    def receive() -> ResponseReturnValue:
        delivery = _parse(_verified_body(verifier))
        if delivery.site.rstrip("/").lower() != settings.moodle_url.lower():
            abort(
                HTTPStatus.FORBIDDEN, "The events' site is not this service's QUIZMARK_MOODLE_URL."
            )
        try:
            with ledger.begin() as session:
                owe(session, dict.fromkeys((e.type, e.quiz, e.attempt) for e in delivery.events))
        except OperationalError as error:
            log.error("Cannot write to the ledger: %s", error.orig)
            abort(HTTPStatus.SERVICE_UNAVAILABLE, "The ledger cannot be written. Send again later.")
        wake()
        return {"accepted": len(delivery.events)}, HTTPStatus.ACCEPTED

    return blueprint


def _verified_body(verifier: Webhook) -> bytes:
    body = request.get_data()
    try:
        verifier.verify(body, dict(request.headers), json_parse=False)
    except (WebhookVerificationError, ValueError):
        abort(
            HTTPStatus.UNAUTHORIZED,
            "The signature is missing, wrong or stale. Check that both sides have the same "
            "secret, and that their clocks agree within five minutes.",
        )
    return body


def _parse(body: bytes) -> Delivery:
    try:
        return Delivery.model_validate_json(body)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        place = ".".join(map(str, first["loc"])) or "body"
        abort(HTTPStatus.BAD_REQUEST, f"Malformed {place}: {first['msg']}.")
