"""The Flask application."""

from collections.abc import Callable

from flask import Flask
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import ServiceUnavailable
from werkzeug.routing import IntegerConverter

from webhook import events, monitoring, operations
from webhook.pages import course, quiz, shell, visits
from webhook.service import Service
from webhook.signed import LARGEST_BODY
from worker.moodle.client import Moodle
from worker.tasks import Resources


class IdConverter(IntegerConverter):
    regex = r"[0-9]{1,18}"  # what a database's integer holds


def create_app(resources: Resources, wake: Callable[[], None]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.url_map.converters["id"] = IdConverter
    moodle = Moodle.of(resources.settings, patient=False)
    app.extensions["quizmark"] = Service(resources, moodle, wake)
    for part in (events, operations, monitoring, shell, visits, quiz, course):
        app.register_blueprint(part.blueprint)

    @app.errorhandler(OperationalError)
    def ledger_is_down(error: OperationalError) -> ResponseReturnValue:
        app.logger.error("Cannot use the ledger: %s", error.orig)
        return shell.refuse(ServiceUnavailable("The ledger cannot be reached. Try again later."))

    return app
