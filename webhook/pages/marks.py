"""Marks that have been given: browsing, one answer and its record, one attempt, and redoing."""

import json
from http import HTTPStatus

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import ColumnElement

from webhook.pages.marking import give_mark
from webhook.pages.rights import desk
from webhook.pages.shell import go_to, ids_in
from worker.grading import items
from worker.review import actions
from worker.review.desk import Place, Standing
from worker.review.record import record_of
from worker.store import precedents
from worker.store.tables import Answer

ROWS_A_PAGE = 100
MOST_IN_DOUBT = 1000
blueprint = Blueprint("marks", __name__)


@blueprint.get("/marks")
def browse() -> ResponseReturnValue:
    key, place = request.args.get("question"), request.args.get("show", Place.AUTOMATIC)
    answers, questions = _find()
    answers = [one for one in answers if one.place == place and key in (None, "", one.question_key)]
    answers.sort(key=lambda one: (one.slot, one.question_key, one.fraction or 0, one.repeat_key))
    page = max(request.args.get("page", 1, int), 1)
    return render_template(
        "marks.html",
        answers=answers[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE],
        questions=questions,
        total=len(answers),
        page=page,
        more=len(answers) > page * ROWS_A_PAGE,
        key=key,
        place=place,
    )


@blueprint.get("/doubts")
def doubts() -> ResponseReturnValue:
    answers, questions = _find(Answer.in_doubt.is_(True))
    answers = [one for one in answers if one.in_doubt][:MOST_IN_DOUBT]
    with desk().ledger() as session:
        case = desk().case(session, answers)
    now = case.decide(desk().grader, desk().access.mode, afresh=True)
    pairs = list(zip(answers, now, strict=True))
    return render_template("doubts.html", pairs=pairs, questions=questions)


@blueprint.post("/redo")
def redo() -> ResponseReturnValue:
    count = actions.redo(desk(), ids_in(request.form["answers"]))
    return go_to("quiz.overview", done="redone", count=count)


@blueprint.get("/attempt/<id:attempt>")
def attempt(attempt: int) -> ResponseReturnValue:
    answers, questions = _find(Answer.attempt_id == attempt)
    if not answers:
        abort(HTTPStatus.NOT_FOUND, "Quizmark has no answers of this attempt that you may see.")
    answers.sort(key=lambda one: one.slot)
    return render_template("attempt.html", attempt=attempt, answers=answers, questions=questions)


@blueprint.get("/answer/<id:answer>")
def answer(answer: int) -> ResponseReturnValue:
    standing, question = _one(answer)
    with desk().ledger() as session:
        record = record_of(session, session.get_one(Answer, answer))
        case = desk().case(session, [standing])
    return render_template(
        "answer.html",
        answer=standing,
        question=question,
        decision=case.decide(desk().grader, desk().access.mode, afresh=True)[0],
        record=record,
        comments=actions.comments(desk(), standing.question_key),
        undoable=actions.last_batch(desk()),
    )


@blueprint.post("/answer/<id:answer>")
def override(answer: int) -> ResponseReturnValue:
    count = give_mark([answer])
    return go_to(".answer", answer=answer, done="marked" if count else "overtaken", count=count)


@blueprint.get("/answer/<id:answer>/record")
def record(answer: int) -> ResponseReturnValue:
    _one(answer)
    with desk().ledger() as session:
        found = record_of(session, session.get_one(Answer, answer))
    name = f"quizmark-attempt-{found['attempt']}-slot-{found['slot']}.json"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(json.dumps(found, indent=2), 200, headers, mimetype="application/json")


def _find(*conditions: ColumnElement[bool]) -> tuple[list[Standing], dict[str, items.Question]]:
    with desk().ledger() as session:
        answers = desk().standings(session, *conditions)
        keys = {one.question_key for one in answers}
        return answers, precedents.questions(session, desk().quiz, keys)


def _one(number: int) -> tuple[Standing, items.Question]:
    answers, questions = _find(Answer.id == number)
    if not answers:
        abort(HTTPStatus.NOT_FOUND, "That answer is gone, or is not one that you may see.")
    return answers[0], questions[answers[0].question_key]
