"""Requests that only the plugin may make: signed as Standard Webhooks specifies."""

from http import HTTPStatus
from typing import Annotated, TypeVar

from flask import abort, request
from pydantic import BaseModel, Field, ValidationError
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from webhook.service import service

LARGEST_BODY = 1024 * 1024
MoodleId = Annotated[int, Field(strict=True, gt=0, lt=2**63)]


class Signed(BaseModel):
    site: str


Body = TypeVar("Body", bound=Signed)


def signed_body(kind: type[Body]) -> Body:
    settings, content = service().resources.settings, request.get_data()
    try:
        Webhook(settings.signing_key).verify(content, dict(request.headers), json_parse=False)
    except (WebhookVerificationError, ValueError):
        abort(
            HTTPStatus.UNAUTHORIZED,
            "The signature is missing, wrong or stale. Check that both sides have the same "
            "secret, and that their clocks agree within five minutes.",
        )
    try:
        body = kind.model_validate_json(content)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        place = ".".join(map(str, first["loc"])) or "body"
        abort(HTTPStatus.BAD_REQUEST, f"Malformed {place}: {first['msg']}.")
    if not settings.is_site(body.site):
        abort(
            HTTPStatus.FORBIDDEN,
            "This service works for another site. Its QUIZMARK_MOODLE_URL must be exactly the "
            "wwwroot of the Moodle that it serves.",
        )
    return body
