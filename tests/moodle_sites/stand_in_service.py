"""The stand-in's copy of the plugin's web service."""

import hashlib
import html
import json

from flask import Flask, request

from tests.moodle_sites.stand_in_import import import_batch

SHOWN = {"mark": [], "found": ["found"], "missing": ["found", "missing"]}


def web_service(site):
    app = Flask(__name__)

    @app.post("/webservice/rest/server.php")
    def call():
        form = request.form
        if form["wstoken"] != site.token:
            return _error("invalidtoken")
        name = form["wsfunction"].removeprefix("local_quizmark_")
        with site.lock:
            if name == "get_quizzes":
                return _quizzes(site, form)
            if name == "import_questions":
                bank = site.banks.get(int(form["course"]))
                return (
                    _error("coursegone")
                    if bank is None
                    else import_batch(bank, json.loads(form["batch"]))
                )
            if name not in FUNCTIONS:
                return _error("invalidrecord")
            quiz = site.quizzes.get(int(form["quiz"]))
            return FUNCTIONS[name](quiz, form) if quiz else _error("quizgone")

    return app


def _error(code):
    return {"exception": "moodle_exception", "errorcode": code, "message": code}


def _hash(*values):
    return hashlib.sha256(repr(values).encode()).hexdigest()


def _ids(text):
    return [int(one) for one in text.split(",") if one]


def _quizzes(site, form):
    on = [quiz.id for quiz in site.quizzes.values() if quiz.settings["markingmode"] != "off"]
    ids = _ids(form.get("ids", "")) or on
    quizzes = [
        {
            "id": quiz.id,
            "course": quiz.course,
            "mode": quiz.settings["markingmode"],
            "revision": _hash(quiz.settings, _attempts(quiz, form)),
        }
        for quiz in filter(None, map(site.quizzes.get, ids))
    ]
    gone = [one for one in ids if one not in site.quizzes]
    return {"quizzes": quizzes, "gone": gone, "refused": [], "next": 0}


def _revision(quiz, attempt):
    return {"id": attempt.id, "revision": _hash(attempt, quiz.is_due(attempt))}


def _attempts(quiz, _form):
    return {"attempts": [_revision(quiz, one) for one in quiz.attempts.values()], "next": 0}


def _answers(quiz, form):
    ids = _ids(form["attempts"])
    found = [quiz.attempts[one] for one in ids if one in quiz.attempts]
    questions = {slot.question["id"]: slot.question for one in found for slot in one.slots}
    attempts = [
        _revision(quiz, attempt)
        | {"student": attempt.student, "due": quiz.is_due(attempt)}
        | {"answers": [_answer(number, slot) for number, slot in enumerate(attempt.slots, 1)]}
        for attempt in found
    ]
    gone = [one for one in ids if one not in quiz.attempts]
    return {"attempts": attempts, "questions": [*map(_question, questions.values())], "gone": gone}


def _question(question):
    return {
        "id": question["id"],
        "type": "shortanswer" if "accepted" in question else "essay",
        "text": question["text"],
        "graderinfo": question.get("reference", ""),
        "template": question.get("template", ""),
        "accepted": question.get("accepted", []),
    }


def _answer(number, slot):
    return {
        "slot": number,
        "question": slot.question["id"],
        "sequence": slot.sequence,
        "maxmark": slot.maxmark,
        "needsgrading": slot.needsgrading,
        "text": html.escape(slot.text, quote=False) if "accepted" in slot.question else slot.text,
        "attachments": False,
        "hash": _hash(slot.text),
        "fraction": slot.fraction,
        "marker": slot.marker,
        "grader": slot.grader,
    }


def _save(quiz, form):
    results = [_save_one(quiz, mark) for mark in json.loads(form["marks"])]
    return {"results": results, "gradebooklocked": False}


def _save_one(quiz, mark):
    attempt = quiz.attempts.get(mark["attempt"])
    if mark["fraction"] is None:
        return "invalid"
    if not attempt or not 0 < mark["slot"] <= len(attempt.slots):
        return "gone"
    slot = attempt.slots[mark["slot"] - 1]
    obstacles = [
        ("notdue", quiz.settings["markingmode"] in ("off", "suggest") or not quiz.is_due(attempt)),
        ("changed", mark["hash"] != _hash(slot.text)),
        ("already", slot.marker == mark["marker"]),
        ("marked", slot.gradings),
        ("changed", (mark["question"], mark["sequence"]) != (slot.question["id"], slot.sequence)),
        ("invalid", not (slot.needsgrading and slot.maxmark and 0 <= mark["fraction"] <= 1)),
    ]
    result = next((name for name, applies in obstacles if applies), "saved")
    if result == "saved":
        points = [point for name in SHOWN[quiz.settings["feedback"]] for point in mark[name]]
        comment = " ".join(["Marked automatically.", *map(html.escape, points)])
        slot.grade(mark["fraction"], comment, marker=mark["marker"])
    return result


FUNCTIONS = {"get_attempts": _attempts, "get_answers": _answers, "save_marks": _save}
