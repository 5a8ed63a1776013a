"""The Flask application."""

from collections.abc import Callable

from flask import Flask
from flask.typing import ResponseReturnValue
from werkzeug.routing import IntegerConverter

from webhook import events
from webhook.pages import course, quiz, shell, visits
from webhook.service import Service
from worker.moodle.client import Moodle
from worker.tasks import Resources


class IdConverter(IntegerConverter):
    regex = r"[0-9]{1,18}"  # what a database's integer holds


def create_app(resources: Resources, wake: Callable[[], None]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = events.LARGEST_BODY
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.url_map.converters["id"] = IdConverter
    url, token = resources.settings.moodle_url, resources.settings.moodle_token.get_secret_value()
    moodle = Moodle(url, token, timeout=(5, 20), back_off=())
    app.extensions["quizmark"] = Service(resources, moodle, wake)
    for part in (events, shell, visits, quiz, course):
        app.register_blueprint(part.blueprint)

    @app.get("/health")
    def health() -> ResponseReturnValue:
        return {"status": "ok"}

    return app
