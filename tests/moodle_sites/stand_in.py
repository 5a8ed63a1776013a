"""A stand-in for Moodle with the plugin: what its people and its cron do.

tests/contract runs against this and against a real site, which keeps the two alike.
"""

import itertools
import json
import logging
import random
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import requests
from standardwebhooks.webhooks import Webhook
from werkzeug.serving import make_server

from tests.moodle_sites.stand_in_pages import add_pages
from tests.moodle_sites.stand_in_records import SERVICE, Attempt, Quiz, Slot
from tests.moodle_sites.stand_in_service import web_service


class StandIn:
    name = "the stand-in for Moodle"
    patience = 30
    token = "0123456789abcdef0123456789abcdef"

    def __init__(self):
        self.quizzes = {}
        self.outbox = []
        self.banks = {}
        self.people = {}
        self.roles = {}
        self.material = defaultdict(list)
        self.stopped = False
        self.misreported = {}
        self.pages = self.secret = None
        self.lock = threading.RLock()
        self._ids = itertools.count(10)
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        add_pages(app := web_service(self), self)
        self._server = make_server("127.0.0.1", 0, app, threaded=True)
        self.url = f"http://127.0.0.1:{self._server.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self._server.shutdown()

    def connect(self, url, secret):
        self.pages, self.secret = url, secret

    def switch_all_off(self):
        for quiz in self.quizzes.values():
            quiz.settings["markingmode"] = "off"

    def stop_marking(self, stopped):
        self.stopped = stopped

    def person(self, name, course, role):
        self.roles[
            number := self.people.setdefault(name, SERVICE + 1 + len(self.people)), course
        ] = role
        return number

    def login(self, name, course, role):
        self.person(name, course, role)
        return {"username": name, "password": "any"}

    def unenrol(self, name, course):
        del self.roles[self.people[name], course]

    def separate_groups(self, quiz, teacher, students):
        self.quizzes[quiz].groups = {self.people[teacher]: students}

    def add_material(self, course, kind, name, content):
        name += ".html" * (kind != "resource")
        self.material[course].append(
            {"key": f"m{next(self._ids)}", "name": name, "content": content}
        )

    def make_course(self):
        self.banks[course := next(self._ids)] = []
        return course

    def bank(self, course):
        return self.banks[course]

    def make_quiz(self, slots, *, course=None, grade=10, method="highest", **settings):
        """A slot is a question, or a list of questions to draw one from."""
        drawn = [slot if isinstance(slot, list) else [slot] for slot in slots]
        banks = [[question | {"id": next(self._ids)} for question in bank] for bank in drawn]
        quiz = Quiz(next(self._ids), course or next(self._ids), banks, grade, method)
        quiz.settings |= {"markingmode": "confident"} | settings
        with self.lock:
            self.quizzes[quiz.id] = quiz
        return {"quiz": quiz.id, "course": quiz.course, "cmid": quiz.id}

    def configure(self, quiz, **settings):
        with self.lock:
            self.quizzes[quiz].settings |= settings
            self.outbox.append({"type": "quiz.changed", "quiz": quiz})

    def submit(self, quiz, attempts):
        """Each attempt is a student's number and their answers, by the question's text."""
        ids = []
        with self.lock:
            record = self.quizzes[quiz]
            for student, answers in attempts:
                questions = map(random.choice, record.banks)
                slots = [Slot.answered(one, answers.get(one["text"], "")) for one in questions]
                early = record.settings["markingmode"] == "off"
                ids.append(next(self._ids))
                record.attempts[ids[-1]] = Attempt(ids[-1], student, slots, early)
                self._note("attempt.submitted", quiz, ids[-1])
        return ids

    def mark(self, quiz, attempt, slot, mark):
        with self.lock:
            answer = self.quizzes[quiz].attempts[attempt].slots[slot - 1]
            teacher = self.person("teacher", self.quizzes[quiz].course, "editingteacher")
            answer.grade(mark / answer.maxmark, "", teacher)
            self._note("answer.marked", quiz, attempt)

    def edit_reference(self, quiz, slot, reference):
        """Saves a new version of the question, and regrades."""
        with self.lock:
            bank = self.quizzes[quiz].banks[slot - 1]
            bank[0] = bank[0] | {"id": next(self._ids), "reference": reference}
            for attempt in self.quizzes[quiz].attempts.values():
                attempt.slots[slot - 1].question = bank[0]
                self._note("attempt.regraded", quiz, attempt.id)

    def delete_attempt(self, quiz, attempt):
        with self.lock:
            del self.quizzes[quiz].attempts[attempt]
            self._note("attempt.deleted", quiz, attempt)

    def delete_quiz(self, quiz):
        with self.lock:
            del self.quizzes[quiz]
            self.outbox.append({"type": "quiz.deleted", "quiz": quiz})

    def delete_user(self, student):
        with self.lock:
            for quiz in self.quizzes.values():
                quiz.attempts = {n: a for n, a in quiz.attempts.items() if a.student != student}
            self.outbox.append({"type": "user.erased", "user": student})

    def delete_course(self, course):
        with self.lock:
            self.quizzes = {n: quiz for n, quiz in self.quizzes.items() if quiz.course != course}
            self.outbox.append({"type": "course.erased", "course": course})

    def set_close(self, quiz, in_seconds, student=None):
        with self.lock:
            self.quizzes[quiz].closes[student] = time.time() + in_seconds

    def results(self, quiz):
        with self.lock:
            return self.quizzes[quiz].results()

    def waiting_events(self, quiz):
        return sum(event["quiz"] == quiz for event in self.outbox)

    def deliver(self):
        with self.lock:
            for quiz in self.quizzes.values():
                if quiz.settings["moment"] == "close" and quiz.closed() != quiz.announced:
                    quiz.announced = quiz.closed()
                    self.outbox.append({"type": "quiz.closed", "quiz": quiz.id})
            events = self.outbox[:500]
        if events and self.post("webhook", events=events):
            del self.outbox[: len(events)]

    def post(self, path, **fields):
        if self.pages:
            body = json.dumps({"site": self.url} | fields)
            headers = signed_headers(Webhook(self.secret), body)
            with suppress(requests.RequestException):
                reply = requests.post(f"{self.pages}/{path}", body, headers=headers, timeout=15)
                return reply.ok and reply.json()
        return None

    @contextmanager
    def cron_running(self):
        stopped = threading.Event()

        def run():
            while not stopped.wait(0.05):
                self.deliver()

        thread = threading.Thread(target=run)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()

    def _note(self, kind, quiz, attempt):
        self.quizzes[quiz].changes += 1
        if self.quizzes[quiz].settings["markingmode"] != "off":
            self.outbox.append({"type": kind, "quiz": quiz, "attempt": attempt})


def signed_headers(signer, body, at=None):
    at = at or datetime.now(UTC)
    return {
        "webhook-id": "msg_1",
        "webhook-timestamp": str(int(at.timestamp())),
        "webhook-signature": signer.sign("msg_1", at, body),
    }
