"""Turns Moodle's many ways of failing into an error that names the cause and the fix."""

import json
import re
from http import HTTPStatus
from typing import Any

import requests

from worker.errors import QuizmarkError

NO_ACCESS = "Run the plugin's setup again, and check for role overrides in the course."
_MAINTENANCE = "Moodle is in maintenance mode. Marking goes on when that is switched off."
_NO_PLUGIN = (
    "Moodle does not know Quizmark's functions. Install or upgrade the local_quizmark plugin, "
    "then open Site administration > Notifications."
)
_DATABASE = "Moodle's database failed. If it goes on, see Moodle's own error log."
_PASSING = {
    "sitemaintenance": _MAINTENANCE,
    "upgraderunning": "Moodle is being upgraded. Marking goes on when that is done.",
    "dbconnectionfailed": _DATABASE,
    "dmlreadexception": _DATABASE,
    "dmlwriteexception": _DATABASE,
    "locktimeout": "Another import into this course is still running.",
    "quizgone": "The quiz was deleted while it was being marked.",
}
_LASTING = {
    "invalidtoken": "Moodle does not know the token, or it has expired. Set QUIZMARK_MOODLE_TOKEN "
    "to the one that the plugin's setup shows.",
    "accessexception": "Moodle refused the token. Check that it has not expired, that it belongs "
    "to the Quizmark service, that its user has webservice/rest:use, and that the user is among "
    'the service\'s authorised users with no "valid until" date: Moodle refuses a future one too.',
    "coursegone": "Moodle has no course with that id. It is the number in the course's address.",
    "cannotimport": "Importing into this course needs moodle/question:add and "
    "moodle/question:managecategory, which this user lacks.",
    "materialtoolarge": "Moodle sends no file over 30 MB. Download it, and upload it here.",
    "invalidrecord": _NO_PLUGIN,
    "invalidrecordunknown": _NO_PLUGIN,
    "nopermissions": f"The token's user lacks mod/quiz:grade or local/quizmark:serve. {NO_ACCESS}",
    "requireloginerror": f"The token's user cannot reach this course or quiz. {NO_ACCESS}",
}
_JSON_AFTER_HTML = re.compile(r'>\s*(?=\{")')


class MoodleError(QuizmarkError):
    def __init__(self, message: str, *, passing: bool = False) -> None:
        super().__init__(message)
        self.passing = passing


class TeacherRefusedError(MoodleError):
    """Moodle does not let this teacher do that."""


def payload(reply: requests.Response) -> dict[str, Any]:
    """The data of a successful reply."""
    if reply.status_code != HTTPStatus.OK:
        raise _http_error(reply)
    data = _json(reply.content.decode(errors="replace"))
    if "exception" not in data:
        return data
    code = data.get("errorcode", data["exception"])
    if code == "teacherrefused":
        raise TeacherRefusedError("Moodle does not give you the right to do this.")
    if code in _PASSING:
        raise MoodleError(_PASSING[code], passing=True)
    unknown = f"Moodle answered {code}: {data.get('message')} See Moodle's own error log."
    raise MoodleError(_LASTING.get(code, unknown))


def _json(body: str) -> dict[str, Any]:
    # Moodle prints some notices, such as that of a locked grade item, ahead of the reply.
    for start in (0, *(found.end() for found in _JSON_AFTER_HTML.finditer(body))):
        try:
            data = json.loads(body[start:])
        except ValueError:
            continue
        if isinstance(data, dict):
            return data
    if "<ERRORCODE>" in body:
        raise MoodleError(
            "Moodle answered in XML, so the request's form fields did not reach it. Check that "
            "nothing between Quizmark and Moodle rewrites requests, and PHP's post_max_size."
        )
    raise MoodleError(
        "The reply is not from Moodle's web service, or was cut short. Check that "
        "QUIZMARK_MOODLE_URL is Moodle's wwwroot and that no login page stands in front of it.",
        passing=True,
    )


def _http_error(reply: requests.Response) -> MoodleError:
    status = reply.status_code
    if reply.is_redirect:
        return MoodleError(
            f"Moodle redirects to {reply.headers['location']}. Set QUIZMARK_MOODLE_URL to exactly "
            "the wwwroot in Moodle's config.php."
        )
    if status == HTTPStatus.FORBIDDEN:
        return MoodleError(
            "Moodle's REST web service is switched off (HTTP 403), or a firewall blocks it. "
            "Run the plugin's setup again, which enables web services and the REST protocol."
        )
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        return MoodleError(f"HTTP 503: the server is overloaded, or {_MAINTENANCE}", passing=True)
    if status >= 500 or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS):
        message = f"Moodle's server answered HTTP {status}. If it goes on, see that server's log."
        return MoodleError(message, passing=True)
    return MoodleError(
        f"Moodle's server answered HTTP {status}. Check that QUIZMARK_MOODLE_URL is its wwwroot."
    )
