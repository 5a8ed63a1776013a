"""When answers are near enough to be marked together: the same words, in the same order."""

import re

from worker.grading.items import Answer
from worker.grading.readings import Reading
from worker.grading.repeats import normal_form, repeat_key

_ARTICLE = re.compile(
    r"\b(?:the|an|a(?! (?:few|little|and|or|is|are|was|to|in|has|will)\b)) (?=\w)"
)
_PAUSE = re.compile(r"(?<=[a-z]{2})[,;:.](?= |$)|(?<=[a-z]{3})!+$")
_SHORTENED = re.compile(r"\b(is|are|was|were|do|does|did|has|have)n'?t\b")
_PLURAL = re.compile(r"(?<=[a-z]{3}[^suia\W])s\b")


def group_key(answer: Answer, reading: Reading | None) -> object:
    """Leaves out only what cannot flip a fact: slips, articles, pauses and a plural's s."""
    if not reading or not reading.fit or reading.held:
        return repeat_key(answer)
    text = _PAUSE.sub("", _SHORTENED.sub(r"\1 not", normal_form(reading.fit.answer.text)))
    return _PLURAL.sub("", _ARTICLE.sub("", text.removeprefix("because "))), reading.fit.doubt
