"""What the stand-in stores, and how it totals marks."""

import hashlib
import time
from dataclasses import dataclass, field
from statistics import mean

METHODS = {
    "highest": lambda sums: max((one for one in sums if one is not None), default=None),
    "average": lambda sums: mean(known) if (known := [s for s in sums if s is not None]) else None,
    "first": lambda sums: sums[0],
    "last": lambda sums: sums[-1],
}
DEFAULTS = {"markingmode": "off", "moment": "submission", "feedback": "mark", "earlier": 0}
DEFAULTS |= {"paused": 0}
SERVICE = 1000


@dataclass
class Slot:
    question: dict
    text: str
    needsgrading: bool
    fraction: float | None = None
    marker: str | None = None
    grader: int | None = None
    comment: str = ""
    gradings: int = 0
    receipt: str | None = None
    author: int | None = None

    @classmethod
    def answered(cls, question, text):
        if "accepted" in question and text:
            right = text.lower() in map(str.lower, question["accepted"])
            return cls(question, text, needsgrading=False, fraction=float(right))
        return cls(question, text, needsgrading=text not in ("", question.get("template")))

    @property
    def maxmark(self):
        return self.question.get("maxmark", 1)

    @property
    def sequence(self):
        return 3 + self.gradings

    @property
    def hash(self):
        return hashlib.sha256(self.text.encode()).hexdigest()

    def grade(self, fraction, comment, author, receipt=None, automatic=False):
        self.fraction, self.comment, self.author, self.receipt = fraction, comment, author, receipt
        self.marker, self.grader = (receipt, None) if automatic else (None, author)
        self.needsgrading = False
        self.gradings += 1

    def withdraw(self, author, receipt):
        own = Slot.answered(self.question, self.text)
        self.grade(own.fraction, "", author, receipt)
        self.grader, self.needsgrading = None, own.needsgrading

    def result(self):
        return {
            "question": self.question["text"],
            "mark": None if self.fraction is None else self.fraction * self.maxmark,
            "needsgrading": self.needsgrading,
            "automatic": self.marker is not None,
            "by": self.author,
            "gradings": self.gradings,
            "comment": self.comment,
        }


@dataclass
class Attempt:
    id: int
    student: int
    slots: list[Slot]
    early: bool
    finished: int = field(default_factory=lambda: int(time.time()))

    @property
    def sumgrades(self):
        if any(slot.needsgrading and slot.maxmark for slot in self.slots):
            return None
        return sum((slot.fraction or 0) * slot.maxmark for slot in self.slots)


@dataclass
class Quiz:
    id: int
    course: int
    banks: list[list[dict]]
    grade: float
    method: str
    settings: dict = field(default_factory=DEFAULTS.copy)
    attempts: dict[int, Attempt] = field(default_factory=dict)
    closes: dict[int | None, float] = field(default_factory=dict)
    announced: set[int] = field(default_factory=set)
    changes: int = 0
    groups: dict[int, list[int]] | None = None  # each teacher's students

    def mode(self, stopped):
        held = (self.settings["paused"] or stopped) and self.settings["markingmode"] != "off"
        return "suggest" if held else self.settings["markingmode"]

    def summary(self):
        """Cheap, as Moodle's is, which its database sums."""
        at_close = self.settings["moment"] == "close" and sorted(self.closed())
        return len(self.attempts), sum(self.attempts), self.changes, at_close

    def closed(self):
        students = {attempt.student for attempt in self.attempts.values()}
        usual = self.closes.get(None, float("inf"))
        return {one for one in students if self.closes.get(one, usual) < time.time()}

    def is_due(self, attempt):
        in_time = self.settings["moment"] == "submission" or attempt.student in self.closed()
        return in_time and bool(self.settings["earlier"] or not attempt.early)

    def results(self):
        total = sum(bank[0].get("maxmark", 1) for bank in self.banks)
        students = []
        for student in sorted({attempt.student for attempt in self.attempts.values()}):
            sums = [one.sumgrades for one in self.attempts.values() if one.student == student]
            raw = METHODS[self.method](sums)
            grade = None if raw is None else raw * self.grade / total
            students.append({"student": student, "grade": grade, "gradebook": grade})
        attempts = [
            {
                "id": attempt.id,
                "student": attempt.student,
                "sumgrades": attempt.sumgrades,
                "slots": [slot.result() for slot in attempt.slots],
            }
            for attempt in self.attempts.values()
        ]
        return {"attempts": attempts, "students": students}
