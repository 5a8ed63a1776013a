"""When two answers are the same answer."""

import re
from functools import lru_cache

from worker.grading.items import Answer
from worker.grading.text import flatten

_PLAIN_WORD = re.compile(
    r"(?<!\d)(?<!\d )\b(?:[A-Z][a-z]{2,}|[A-Z]{4,})\b|^(?:A|I[nft]|A[nst]) |^No\b"
)


def without_template(answer: Answer) -> str:
    """What the student wrote: the answer less the template's lines and prompts."""
    if not answer.question.template:
        return answer.text
    prompts = sorted(answer.question.template.splitlines(), key=len, reverse=True)
    lines = []
    for line in answer.text.splitlines():
        prompt = next((one for one in prompts if _starts_with(line, one)), "")
        lines.append(line.removeprefix(prompt).strip())
    return "\n".join(filter(None, lines))


def _starts_with(line: str, prompt: str) -> bool:
    # Only a prompt such as "Reason:" is dropped from a line; "Plants need" begins the answer.
    return line == prompt or (prompt.endswith((":", "?")) and line.startswith(prompt))


@lru_cache(maxsize=4096)
def normal_form(text: str) -> str:
    """Ignores layout, a final full stop and the case of words, but not of symbols: CO is not Co."""
    text = flatten(text)
    if text.isupper() and text.count(" ") >= 2:
        text = text.lower()
    return _PLAIN_WORD.sub(lambda word: word[0].lower(), text).rstrip(". ") or text


def repeat_key(answer: Answer) -> str:
    return normal_form(without_template(answer))
