"""Trying a quiz out: its questions before anybody answers, and its hand-marked answers after."""

from http import HTTPStatus

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webhook.pages.rights import desk
from webhook.pages.shell import go_to
from worker.review import preparing
from worker.review.rehearsal import MARKED_FIRST, MOST_ANSWERS, rehearse

blueprint = Blueprint("preparing", __name__)


@blueprint.get("/prepare")
def index() -> ResponseReturnValue:
    warnings = list(preparing.warnings(desk().access))
    return render_template("prepare.html", questions=preparing.questions(desk()), warnings=warnings)


@blueprint.route("/prepare/<key>", methods=["GET", "POST"])
def question(key: str) -> ResponseReturnValue:
    asked, samples = _asked(key), request.form.get("samples", "")
    tried = preparing.try_answers(desk(), asked, samples)
    return render_template("try.html", asked=asked, samples=samples, tried=tried)


@blueprint.post("/prepare/<key>/accepted")
def accepted(key: str) -> ResponseReturnValue:
    desk().require_manager()
    asked, removed = _asked(key), request.form.get("remove", -1, int)
    kept = [text for place, text in enumerate(asked.accepted) if place != removed]
    preparing.set_accepted(desk(), asked, [*kept, request.form.get("add", "")])
    return go_to(".question", key=key, done="references")


@blueprint.get("/rehearsal")
def rehearsal() -> ResponseReturnValue:
    found = rehearse(desk())
    return render_template("rehearsal.html", found=found, first=MARKED_FIRST, most=MOST_ANSWERS)


def _asked(key: str) -> preparing.Asked:
    found = next((one for one in preparing.questions(desk()) if one.key == key), None)
    return found or abort(HTTPStatus.NOT_FOUND, "That question has been edited or removed.")
