"""POST /webhook: verify, write to the ledger, wake the workers."""

import threading
from http import HTTPStatus
from typing import Self

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field, model_validator

from webhook.service import service
from webhook.signed import MoodleId, Signed, signed_body
from worker.marking.erasure import erase_course, erase_user
from worker.store.work import owe

blueprint = Blueprint("events", __name__)
_turn = threading.Lock()  # a queue: left to SQLite, writers would sleep for longer and longer


class Event(BaseModel):
    # Any type is welcome for a quiz, since each only says where to look.
    type: str = Field(pattern=r"^[a-z_.]{1,64}$")
    quiz: MoodleId | None = None
    attempt: MoodleId | None = None
    user: MoodleId | None = None
    course: MoodleId | None = None

    @model_validator(mode="after")
    def _names_its_subject(self) -> Self:
        subject = {"user.erased": "user", "course.erased": "course"}.get(self.type, "quiz")
        if not getattr(self, subject):
            raise ValueError(f"{subject} is required")
        return self


class Delivery(Signed):
    events: list[Event]


@blueprint.post("/webhook")
def receive() -> ResponseReturnValue:
    events = signed_body(Delivery).events
    with _turn, service().resources.ledger.begin() as session:
        owe(session, dict.fromkeys((one.type, one.quiz, one.attempt) for one in events if one.quiz))
        for event in events:
            if event.user and event.type == "user.erased":
                erase_user(session, event.user)
            elif event.course and event.type == "course.erased":
                erase_course(session, event.course)
    service().wake()
    return {"accepted": len(events)}, HTTPStatus.ACCEPTED
