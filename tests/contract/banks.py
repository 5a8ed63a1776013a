"""A small bank with awkward text, and the command that imports banks."""

import subprocess

from tests.running import QUIZMARK, environment
from worker.questions.bank import Kind, Question
from worker.questions.prompts import Bloom

AWKWARD = "Is {a} ~ b = #c: ]]> & <i> \\(\\frac{1}{2}\\) \\n \x07 caf\u00e9?"


def question(number, text, kind=Kind.ESSAY, reference="Because it is.", **more):
    about = f"term {number}", "", reference, "The passage.", "notes.md"
    return Question(f"quizmark-{number}", text, kind, Bloom.APPLY, *about, **more)


BANK = [
    question(1, AWKWARD, reference=AWKWARD),
    question(2, "Which?", Kind.SHORTANSWER, "a=b", also_accept=("50% {x}", "2*3")),
    question(3, "Pick.", Kind.MULTICHOICE, "x ~ <y>", options=("x ~ <y>", "#1", "=z")),
]


def run_import(site, course, *arguments):
    command = [*QUIZMARK, "import", *map(str, arguments), "--course", str(course)]
    settings = environment(site, "") | {"QUIZMARK_WEBHOOK_SECRET": ""}
    return subprocess.run(command, env=settings, capture_output=True, text=True, timeout=600)
