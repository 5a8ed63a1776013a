"""Moodle's questions in the form that the grader reads."""

import re

from worker.grading.items import Question
from worker.grading.markup import visible
from worker.grading.text import clean
from worker.moodle import messages

_WILDCARD = re.compile(r"(?<!\\)\*")


def as_question(source: messages.Question) -> Question:
    if source.type == "essay":
        references = [visible(source.graderinfo).text]
    else:
        references = [clean(_WILDCARD.sub(" ", one).replace("\\*", "*")) for one in source.accepted]
    text, template = visible(source.text).text, visible(source.template).text
    return Question(text, tuple(filter(None, references)), template)
