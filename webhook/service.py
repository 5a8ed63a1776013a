"""What every view reaches for."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import current_app

from worker.moodle.client import Moodle
from worker.tasks import Resources


@dataclass(frozen=True)
class Service:
    resources: Resources
    moodle: Moodle  # it does not retry, since a person is waiting
    wake: Callable[[], None]


def service() -> Service:
    found: Service = current_app.extensions["quizmark"]
    return found
