"""A file's rows as answers for the grader."""

import json
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from worker.errors import QuizmarkError
from worker.grading.items import Answer, Question
from worker.grading.markup import Visible, looks_like_html, visible
from worker.grading.reasons import Reason
from worker.grading.text import clean
from worker.sheets.bank import Bank
from worker.sheets.formats import NoHeaderError, Record, Row, naming, read_records
from worker.sheets.responses import Responses, is_export, read_responses

_is_own = naming("question", "answer")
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
    note: Reason | None = None  # what Moodle's export tells beyond the text


def read_entries(path: Path) -> list[Entry]:
    return read_sheet(path)[0]


def read_sheet(
    path: Path, bank: Bank | None = None, order: Sequence[str] = ()
) -> tuple[list[Entry], list[str]]:
    """The entries, and notes for the user on how the file was read."""
    records = _records(path)
    if is_export(records[0].names) and not _is_own(records[0].names):
        sheet = read_responses(records, bank, order)
    else:
        sheet = Responses([(one.line, _completed(one.as_row(), bank)) for one in records])
    entries = []
    for line, row in sheet.rows:
        try:
            entries.append(_entry(row))
        except ValueError as error:
            raise QuizmarkError(f"{path.name}, line {line}: {error}") from None
    return entries, sheet.notes


def _records(path: Path) -> list[Record]:
    for is_header in (_is_own, is_export):  # in this order, since a title may end in a number
        with suppress(NoHeaderError):
            return read_records(path, is_header)
    raise QuizmarkError(
        "No header row names the columns question and answer, or is that of Moodle's Responses "
        "export."
    )


def _completed(row: Row, bank: Bank | None) -> Row:
    """A row without a reference takes the bank's."""
    cells = _cells(row) if bank else {}
    if not bank or cells.keys() & {"reference", "references"}:
        return row
    found = bank.find(str(cells.get("question")))
    columns = (
        found.columns() if found else {"reference": "", "export_note": Reason.UNKNOWN_QUESTION}
    )
    return row | {name: cell for name, cell in columns.items() if name not in cells}


def _cells(row: Row) -> Row:
    return {name.strip().lower().replace(" ", "_").replace("-", "_"): row[name] for name in row}


def _entry(row: Row) -> Entry:
    cells = _cells(row)
    if len(cells) < len(row):
        raise ValueError("two columns have the same name but for letter case. Rename one.")
    for names in ("question",), ("reference", "references"), ("answer",):
        if cells.keys().isdisjoint(names):
            raise ValueError(f'there is no "{names[0]}".')
    template = _text(cells, "template") if "template" in cells else ""
    question, is_code = _question(_text(cells, "question"), _references(cells), template)
    seen = _seen(_text(cells, "answer"), is_code)
    maximum = _number(cells, "max_mark", math.inf)
    maximum = 1 if maximum is None else maximum
    mark = _number(cells, "mark", maximum)
    fraction = None if mark is None or not maximum else mark / maximum
    note = Reason(cells["export_note"]) if cells.get("export_note") else None
    unseen = None if note in (Reason.MATCHED, Reason.SHORT_ANSWER) else note
    answer = Answer(question, seen.text, unseen or seen.unseen)
    return Entry(row, answer, maximum, fraction, _number(cells, "human_score", 1), note)


@lru_cache(maxsize=1024)
def _question(text: str, references: tuple[str, ...], template: str) -> tuple[Question, bool]:
    """The question, and whether its answers are markup to be read as typed."""
    asked = _seen(text, is_code=False).text
    is_code = bool(_ABOUT_MARKUP.search(asked))
    cleaned = (_seen(reference, is_code).text for reference in references)
    return Question(asked, tuple(filter(None, cleaned)), clean(template)), is_code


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
