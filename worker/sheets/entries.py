"""A file's rows as answers for the grader."""

import json
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from worker.errors import QuizmarkError
from worker.grading.items import Answer, Question
from worker.grading.markup import Visible, looks_like_html, visible
from worker.grading.text import clean
from worker.sheets.formats import Row, read_rows

_ABOUT_MARKUP = re.compile(
    r"\b(?:X?HTML|XML)\b|\b(?:tags?|element)\b.*<\w+>|<\w+> (?:tag|element)", re.IGNORECASE
)


@dataclass(frozen=True)
class Entry:
    row: Row
    answer: Answer
    max_mark: float
    fraction: float | None  # the teacher's mark
    human_score: float | None  # a mark to evaluate against, which the grader is not shown


def read_entries(path: Path) -> list[Entry]:
    entries = []
    for line, row in read_rows(path):
        try:
            entries.append(_entry(row))
        except ValueError as error:
            raise QuizmarkError(f"{path.name}, line {line}: {error}") from None
    return entries


def _entry(row: Row) -> Entry:
    cells = {re.sub(r"[ -]", "_", name.strip().lower()): value for name, value in row.items()}
    if len(cells) < len(row):
        raise ValueError("two columns have the same name but for letter case. Rename one.")
    for names in ("question",), ("reference", "references"), ("answer",):
        if cells.keys().isdisjoint(names):
            raise ValueError(f'there is no "{names[0]}".')
    question, is_code = _question(_text(cells, "question"), _references(cells))
    seen = _seen(_text(cells, "answer"), is_code)
    maximum = _number(cells, "max_mark", math.inf)
    maximum = 1 if maximum is None else maximum
    mark = _number(cells, "mark", maximum)
    fraction = None if mark is None or not maximum else mark / maximum
    answer = Answer(question, seen.text, seen.unseen)
    return Entry(row, answer, maximum, fraction, _number(cells, "human_score", 1))


@lru_cache(maxsize=1024)
def _question(text: str, references: tuple[str, ...]) -> tuple[Question, bool]:
    """The question, and whether its answers are markup to be read as typed."""
    asked = _seen(text, is_code=False).text
    is_code = bool(_ABOUT_MARKUP.search(asked))
    cleaned = (_seen(reference, is_code).text for reference in references)
    return Question(asked, tuple(filter(None, cleaned))), is_code


def _seen(text: str, is_code: bool) -> Visible:
    if not looks_like_html(text):
        return Visible(clean(text))
    seen = visible(text)
    return Visible(clean(text), seen.unseen) if is_code else seen


def _references(cells: Row) -> tuple[str, ...]:
    listed = cells.get("references")
    if isinstance(listed, str) and listed.lstrip().startswith('["'):
        with suppress(ValueError):
            listed = json.loads(listed)
    values = [cells.get("reference"), *(listed if isinstance(listed, list) else [listed])]
    return tuple(dict.fromkeys(_text({"reference": value}, "reference") for value in values))


def _text(cells: Row, name: str) -> str:
    value = cells[name]
    if isinstance(value, list | dict):
        raise ValueError(f'"{name}" must be text.')
    # JSON can hold half of a surrogate pair, which is no character.
    return "" if value is None else str(value).encode(errors="replace").decode()


def _number(cells: Row, name: str, most: float) -> float | None:
    written = "" if cells.get(name) is None else str(cells[name]).strip()
    if not written:
        return None
    with suppress(ValueError):
        number = float(written.replace(",", "."))
        if 0 <= number <= most and math.isfinite(number):
            return number
    limit = "0 or more" if most == math.inf else f"from 0 to {most:g}"
    hint = ' Give the maximum in "max_mark".' if name == "mark" and "max_mark" not in cells else ""
    raise ValueError(f'"{name}" must be a number {limit}, not {written[:20]}.{hint}')
