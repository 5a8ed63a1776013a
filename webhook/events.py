"""POST /webhook: verify, write to the ledger, wake the workers."""

import logging
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field, ValidationError
from sqlalchemy.exc import OperationalError
from standardwebhooks.webhooks import Webhook, WebhookVerificationError
from werkzeug.exceptions import Unauthorized

from webhook.service import service
from worker.store.work import owe

LARGEST_BODY = 1024 * 1024
MoodleId = Annotated[int, Field(strict=True, gt=0, lt=2**63)]
blueprint = Blueprint("events", __name__)
log = logging.getLogger(__name__)


class Event(BaseModel):
    # Any type is welcome, since each only says where to look.
    type: str = Field(pattern=r"^[a-z_.]{1,64}$")
    quiz: MoodleId
    attempt: MoodleId | None = None


class Delivery(BaseModel):
    site: str
    events: list[Event]


@blueprint.post("/webhook")
def receive() -> ResponseReturnValue:
    delivery, resources = _parse(verified_body()), service().resources
    if not resources.settings.is_site(delivery.site):
        abort(HTTPStatus.FORBIDDEN, "The events' site is not this service's QUIZMARK_MOODLE_URL.")
    try:
        with resources.ledger.begin() as session:
            owe(session, dict.fromkeys((e.type, e.quiz, e.attempt) for e in delivery.events))
    except OperationalError as error:
        log.error("Cannot write to the ledger: %s", error.orig)
        abort(HTTPStatus.SERVICE_UNAVAILABLE, "The ledger cannot be written. Send again later.")
    service().wake()
    return {"accepted": len(delivery.events)}, HTTPStatus.ACCEPTED


def verified_body() -> bytes:
    body = request.get_data()
    for key in service().resources.settings.signing_keys:
        with suppress(WebhookVerificationError, ValueError):
            Webhook(key).verify(body, dict(request.headers), json_parse=False)
            return body
    raise Unauthorized(
        "The signature is missing, wrong or stale. Check that both sides have the same "
        "secret, and that their clocks agree within five minutes.",
    )


def _parse(body: bytes) -> Delivery:
    try:
        return Delivery.model_validate_json(body)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        place = ".".join(map(str, first["loc"])) or "body"
        abort(HTTPStatus.BAD_REQUEST, f"Malformed {place}: {first['msg']}.")
