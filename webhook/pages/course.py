"""A course's pages: who gets in."""

from typing import Any

from flask import Blueprint, g, request

from webhook.pages import banks, rights
from webhook.pages.visits import admit
from webhook.service import service

blueprint = Blueprint("course", __name__, url_prefix="/course/<id:number>")
blueprint.register_blueprint(banks.blueprint)


@blueprint.url_value_preprocessor
def take_scope(_: str | None, values: dict[str, Any] | None) -> None:
    g.scope = (values or {}).pop("number")


@blueprint.before_request
def sit_down() -> None:
    if request.endpoint == "course.banks.create":
        request.max_content_length = banks.LARGEST_UPLOAD
    teacher = admit(f"course/{g.scope}").teacher_id
    g.course = rights.remembered(lambda: service().moodle.material(g.scope, teacher))
