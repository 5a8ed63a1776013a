"""The queue, and the actions that give marks."""

from contextlib import suppress
from http import HTTPStatus
from itertools import groupby

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webhook.pages.rights import desk
from webhook.pages.shell import go_to, id_list, ids_in
from worker.grading import items
from worker.review import actions
from worker.review.queue import Queue, fingerprint
from worker.store.tables import Answer, Question

MOST_SKIPPED = 200
blueprint = Blueprint("marking", __name__)


@blueprint.get("/question/<key>")
def queue(key: str) -> ResponseReturnValue:
    question, skipped = _question(key), ids_in(request.args.get("skip", ""))[-MOST_SKIPPED:]
    found = Queue(desk(), key)
    group = found.next_group(skipped, request.args.get("first", 0, int))
    return render_template(
        "queue.html",
        key=key,
        question=question,
        queue=found,
        group=group,
        wordings=[list(some) for _, some in groupby(group, lambda one: one.answer.text)],
        skipped=skipped,
        comments=actions.comments(desk(), key),
        undoable=actions.last_batch(desk()),
    )


@blueprint.post("/question/<key>/mark")
def mark_group(key: str) -> ResponseReturnValue:
    ids = ids_in(request.form["answers"])
    count = give_mark(ids)
    done = "marked" if count == len(ids) else "overtaken"
    return go_to(".queue", key=key, done=done, count=count, skip=request.form.get("skip") or None)


@blueprint.post("/question/<key>/apart")
def take_out(key: str) -> ResponseReturnValue:
    leaving = ids_in(request.form["leaving"])
    actions.take_out(desk(), leaving)
    staying = [one for one in ids_in(request.form["answers"]) if one not in leaving]
    return go_to(".queue", key=key, done="apart", first=id_list(staying[:1]))


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    undone = actions.undo(desk(), request.form["batch"])
    if not undone:
        return go_to("quiz.overview", done="not_undone")
    first = undone[0]
    return go_to(".queue", key=first.question_key, first=first.id, done="undone")


@blueprint.route("/question/<key>/accept", methods=["GET", "POST"])
def accept(key: str) -> ResponseReturnValue:
    question, found = _question(key), Queue(desk(), key)
    suggestions = sorted(found.acceptable(), key=lambda one: one.decision.suggestion or 0)
    if request.form.get("shown") == fingerprint(suggestions):
        count = actions.accept(desk(), suggestions)
        return go_to(".queue", key=key, done="accepted", count=count)
    return render_template(
        "accept.html",
        key=key,
        question=question,
        suggestions=suggestions,
        others=found.left - len(suggestions),
        shown=fingerprint(suggestions),
        changed=request.method == "POST",
    )


def give_mark(ids: list[int]) -> int:
    """The form's mark is out of the first answer's maximum."""
    with desk().ledger() as session:
        shown = desk().standings(session, Answer.id.in_(ids[:1]))
    if not shown or shown[0].max_mark <= 0:
        abort(HTTPStatus.NOT_FOUND, "That answer is gone, or is not one that you can mark.")
    written, maximum = request.form.get("mark") or request.form.get("other", ""), shown[0].max_mark
    fraction = -1.0
    with suppress(ValueError):
        fraction = round(float(written.replace(",", ".")) / maximum, 7)
    if not 0 <= fraction <= 1:
        abort(HTTPStatus.BAD_REQUEST, f"The mark must be a number from 0 to {maximum:g}.")
    comment = request.form.get("comment", "").replace("\r\n", "\n").replace("\0", "").strip()
    return actions.mark(desk(), ids, fraction, comment, request.form.get("seen", ""))


def _question(key: str) -> items.Question:
    with desk().ledger() as session:
        stored = session.get(Question, (desk().quiz, key))
    return stored.for_grader() if stored else abort(HTTPStatus.NOT_FOUND, "No such question.")
