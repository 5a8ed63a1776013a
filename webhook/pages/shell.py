"""What all pages share: addresses, headers, formats and the page for an error."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from webhook.service import service
from worker.errors import QuizmarkError
from worker.grading.reasons import Reason
from worker.moodle.replies import MoodleError, TeacherRefusedError
from worker.review.desk import NotAllowedError

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
blueprint = Blueprint("pages", __name__, static_folder="static", template_folder="templates")
blueprint.static_url_path = "/static"


@blueprint.app_template_global()
def link(endpoint: str, **values: Any) -> str:
    """Relative, so that the pages work under any prefix with no setting."""
    if endpoint.startswith((".", "quiz.", "course.")) and "scope" in g:
        values.setdefault("number", g.scope)
    return "../" * (request.path.count("/") - 1) + url_for(endpoint, **values)[1:]


@blueprint.app_template_global()
def in_moodle(path: str, **query: object) -> str:
    return f"{service().resources.settings.moodle_url}/{path}?{urlencode(query)}"


@blueprint.app_template_filter()
def marks(value: float) -> str:
    return f"{round(value, 2):g}"


@blueprint.app_template_filter()
def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@blueprint.app_template_filter()
def explained(reason: str) -> str:
    return Reason(reason).explanation


@blueprint.app_template_filter()
def id_list(ids: Iterable[int]) -> str:
    return ",".join(map(str, ids))


def ids_in(text: str) -> list[int]:
    parts = text.split(",")
    if len(parts) > 20_000 or not all(
        part.isdecimal() and len(part) < 18 for part in parts if part
    ):
        abort(HTTPStatus.BAD_REQUEST, "That is not a list of answers.")
    return [int(part) for part in parts if part]


def go_to(endpoint: str, **values: Any) -> Response:
    return redirect(link(endpoint, **values), HTTPStatus.SEE_OTHER)


@blueprint.after_app_request
def harden(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint != "pages.static":
        response.cache_control.no_store = True
    return response


@blueprint.app_errorhandler(HTTPException)
@blueprint.app_errorhandler(QuizmarkError)
def refuse(error: HTTPException | QuizmarkError) -> ResponseReturnValue:
    message, status = str(error), int(HTTPStatus.BAD_REQUEST)
    if isinstance(error, HTTPException):
        message, status = error.description or "", error.code or status
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            message = f"That is too large: at most {(request.max_content_length or 0) >> 20} MB."
    elif isinstance(error, NotAllowedError | TeacherRefusedError):
        status = HTTPStatus.FORBIDDEN
    elif isinstance(error, MoodleError):
        status = HTTPStatus.BAD_GATEWAY
    if not request.path.startswith(("/quiz/", "/course/")):
        return {"error": message}, status
    title = "No entry" if status == HTTPStatus.FORBIDDEN else "That did not work"
    return render_template("message.html", title=title, message=message), status
