"""A quiz's pages: who gets in, the overview, and the quiz's switches."""

from typing import Any

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from webhook.pages import marking, marks, preparing, rights
from webhook.pages.rights import desk
from webhook.pages.shell import go_to
from webhook.pages.visits import admit
from webhook.service import service
from worker.review.desk import Desk
from worker.review.overview import overview as overview_of
from worker.store.work import owe

blueprint = Blueprint("quiz", __name__, url_prefix="/quiz/<id:number>")
for part in (marking, marks, preparing):
    blueprint.register_blueprint(part.blueprint)


@blueprint.url_value_preprocessor
def take_scope(_: str | None, values: dict[str, Any] | None) -> None:
    g.scope = (values or {}).pop("number")


@blueprint.before_request
def sit_down() -> None:
    teacher = admit(f"quiz/{g.scope}").teacher_id
    resources, moodle = service().resources, service().moodle
    access = rights.remembered(lambda: moodle.access(g.scope, teacher))
    g.desk = Desk(resources.ledger, moodle, resources.grader, g.scope, teacher, access)


@blueprint.get("/")
def overview() -> ResponseReturnValue:
    return render_template("overview.html", quiz=overview_of(desk()))


@blueprint.post("/<any(pause, resume, earlier):change>")
def switch(change: str) -> ResponseReturnValue:
    if change == "earlier":
        desk().require_manager()
    desk().moodle.change(desk().quiz, desk().teacher, change)
    rights.forget()
    with desk().ledger.begin() as session:
        owe(session, [("quiz.changed", desk().quiz, None)])
    return go_to(".overview", done=change)
