"""Moodle's questions in the form that the grader reads."""

import re
from typing import Any, Protocol

from worker.grading.items import Question
from worker.grading.markup import visible
from worker.grading.text import clean

_WILDCARD = re.compile(r"(?<!\\)\*")


class Source(Protocol):
    """From the web service or from a bank's XML. All but the accepted answers are HTML."""

    type: Any
    text: str
    graderinfo: str
    template: str
    accepted: list[str]


def as_question(source: Source) -> Question:
    if source.type == "essay":
        references = [visible(source.graderinfo).text]
    else:
        references = [clean(_WILDCARD.sub(" ", one).replace("\\*", "*")) for one in source.accepted]
    text, template = visible(source.text).text, visible(source.template).text
    return Question(text, tuple(filter(None, references)), template)
