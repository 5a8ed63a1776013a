"""Moodle's GIFT question format."""

import re
from collections.abc import Iterable

from worker.moodle.xml_format import accepted, as_html, name_of, tags_of
from worker.questions.bank import Kind, Question

CANNOT_CARRY = (
    "GIFT cannot carry an essay's reference or marking guidance, so Quizmark cannot mark these "
    "essays. Write .xml to keep them."
)


def as_gift(questions: Iterable[Question]) -> str:
    return "".join(f"{_entry(question)}\n\n" for question in questions)


def _entry(question: Question) -> str:
    answers = []
    if question.type is Kind.SHORTANSWER:
        answers = [f"=%100%{_escaped(text)}" for text in accepted(question)]
    elif question.type is Kind.MULTICHOICE:
        signs = ("=" if text == question.reference else "~" for text in question.options)
        answers = [
            f"{sign}[html]{_escaped(as_html(text))}"
            for sign, text in zip(signs, question.options, strict=True)
        ]
    labels = " ".join([f"[id:{question.id}]", *(f"[tag:{tag}]" for tag in tags_of(question))])
    name, text = _escaped(name_of(question)), _escaped(as_html(question.question))
    return f"// {labels}\n::{name}::[html]<p>{text}</p>{{{' '.join(answers)}}}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\:#={}~]", r"\\\g<0>", text)
