"""The stand-in's copy of the plugin's web service."""

import base64
import hashlib
import html
import json
import time
from importlib.metadata import version

from flask import Flask, request

from tests.moodle_sites.stand_in_import import import_batch
from tests.moodle_sites.stand_in_writing import save_approvals, save_marks


def web_service(site):
    app = Flask(__name__)

    @app.post("/webservice/rest/server.php")
    def call():
        name = request.form["wsfunction"].removeprefix("local_quizmark_")
        try:
            if request.form["wstoken"] != site.token:
                raise RefusalError("invalidtoken")
            if name not in FUNCTIONS:
                raise RefusalError("invalidrecord")
            with site.lock:
                return FUNCTIONS[name](Call(site, request.form))
        except RefusalError as code:
            return {"exception": "moodle_exception", "errorcode": str(code), "message": str(code)}

    return app


class RefusalError(Exception):
    pass


class Call:
    """Checks a call's quiz or course, and the teacher that it is made for."""

    def __init__(self, site, form):
        self.site, self.form, self.teacher = site, form, int(form.get("teacher", 0))
        self.course, self.students = int(form.get("course", 0)), None
        if "quiz" in form:
            if not (quiz := site.quizzes.get(int(form["quiz"]))):
                raise RefusalError("quizgone")
            self.quiz, self.course, self.mode = quiz, quiz.course, quiz.mode(site.stopped)
        role = site.roles.get((self.teacher, self.course))
        self.manage = role == "editingteacher"
        if self.teacher and not self.manage:
            if role != "teacher" or "quiz" not in form:
                raise RefusalError("teacherrefused")
            self.students = self.quiz.groups and self.quiz.groups.get(self.teacher, [])

    def shows(self, attempt):
        return self.students is None or attempt.student in self.students


def _hash(*values):
    return hashlib.sha256(repr(values).encode()).hexdigest()


def _ids(text):
    return [int(one) for one in text.split(",") if one]


def _quizzes(call):
    site = call.site
    on = [quiz.id for quiz in site.quizzes.values() if quiz.settings["markingmode"] != "off"]
    ids = _ids(call.form.get("ids", "")) or on
    quizzes = [
        {
            "id": quiz.id,
            "course": quiz.course,
            "mode": quiz.mode(site.stopped),
            "revision": _hash(quiz.settings, site.stopped, quiz.summary()),
        }
        for quiz in filter(None, map(site.quizzes.get, ids))
    ]
    gone = [one for one in ids if one not in site.quizzes]
    return {"quizzes": quizzes, "gone": gone, "refused": [], "next": 0}


def _revision(quiz, attempt):
    return {"id": attempt.id, "revision": _hash(attempt, quiz.is_due(attempt))}


def _revisions(quiz):
    return [_revision(quiz, one) for one in quiz.attempts.values()]


def _attempts(call):
    return {"attempts": _revisions(call.quiz), "next": 0}


def _answers(call):
    quiz, ids = call.quiz, _ids(call.form["attempts"])
    found = [quiz.attempts[one] for one in ids if one in quiz.attempts]
    found = [one for one in found if call.shows(one) and (call.teacher or call.mode != "off")]
    questions = {slot.question["id"]: slot.question for one in found for slot in one.slots}
    attempts = [
        _revision(quiz, attempt)
        | {"student": attempt.student, "timefinish": attempt.finished, "due": quiz.is_due(attempt)}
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
        "hash": slot.hash,
        "fraction": slot.fraction,
        "marker": slot.marker,
        "receipt": slot.receipt,
        "grader": slot.grader,
    }


def _access(call):
    quiz = call.quiz
    return quiz.settings | {
        "name": "Sample quiz",
        "course": quiz.course,
        "cmid": quiz.id,
        "manage": call.manage,
        "restricted": call.students is not None,
        "students": call.students or [],
        "mode": call.mode,
        "stopped": call.site.stopped,
        "closes": quiz.closes.get(None, 0) > time.time(),
        "earlymarks": True,
        "earlycomments": True,
    }


def _change(call):
    if call.form["change"] == "earlier" and not call.manage:
        raise RefusalError("teacherrefused")
    changes = {"pause": {"paused": 1}, "resume": {"paused": 0}, "earlier": {"earlier": 1}}
    call.site.configure(call.quiz.id, **changes[call.form["change"]])
    return {"changed": True}


def _questions(call):
    return {"questions": [_question(one) for bank in call.quiz.banks for one in bank]}


def _material(call):
    key = call.form["key"]
    pieces = [
        one | {"content": base64.b64encode(one["content"].encode()).decode() if key else ""}
        for one in call.site.material[call.course]
        if key in ("", one["key"])
    ]
    return {"name": "Sample course", "pieces": pieces}


def _status(call):
    site, probe = call.site, int(call.form["probe"])
    return {
        "release": version("quizmark"),
        "wwwroot": site.url,
        "url": site.pages or "",
        "pagesurl": site.pages or "",
        "lacking": [],
        "time": int(time.time()),
        "waiting": len(site.outbox),
        "age": 0,
        "lasterror": "",
        "cronage": 0,
        "stopped": site.stopped,
        "failure": ""
        if not probe or site.post("webhook", events=[])
        else "Moodle cannot reach it.",
    } | site.misreported


def _import(call):
    if call.course not in call.site.banks:
        raise RefusalError("coursegone")
    return import_batch(call.site.banks[call.course], json.loads(call.form["batch"]))


FUNCTIONS = {
    "get_quizzes": _quizzes,
    "get_attempts": _attempts,
    "get_answers": _answers,
    "get_quiz_access": _access,
    "get_questions": _questions,
    "get_material": _material,
    "get_status": _status,
    "change_quiz": _change,
    "save_marks": save_marks,
    "save_approvals": save_approvals,
    "import_questions": _import,
}
