"""Moodle's Responses export: a row for each attempt, with headers in the site's language."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from worker.errors import QuizmarkError
from worker.grading.reasons import Reason
from worker.grading.text import clean
from worker.sheets.bank import Bank, Written
from worker.sheets.formats import Record, Row

_NUMBERED = re.compile(r"([^\d/]*)(\d{1,3})([^\d/]*)")
_GRADES_REPORT = re.compile(r".*\d+ ?/\d+[.,]\d+|q\d{4,}")
_ATTACHMENT_OR_IMAGE = re.compile(r"\.\w{1,5} \(\d[\d.,]*\s?\w+\)\s*$|(?<!\S)\[[^\W\d][^]]{2,}]")
_ITALICS = re.compile(r"(?<!\w)_([^_\n]+)_(?!\w)")


@dataclass
class Responses:
    rows: list[tuple[int, Row]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def question_columns(names: Sequence[str]) -> dict[int, list[int]]:
    """Each question's one to three columns, by its number: those named like the last numbered."""
    found = {at: one for at, name in enumerate(names) if (one := _NUMBERED.fullmatch(name))}
    last = max(found, default=0)
    together = takewhile(found.__contains__, range(last, -1, -1))
    kinds = {found[at].group(1, 3) for at in together if int(found[at][2]) <= len(names) + 20}
    columns = defaultdict(list)
    for at, one in found.items():
        if one.group(1, 3) in kinds:
            columns[int(one[2])].append(at)
    return dict(sorted(columns.items()))


def is_export(names: Sequence[str]) -> bool:
    is_grades = any(map(_GRADES_REPORT.fullmatch, names[-1:]))
    return is_grades or (bool(question_columns(names)) and sum(map(bool, names)) > 3)


def read_responses(records: Sequence[Record], bank: Bank | None, order: Sequence[str]) -> Responses:
    names = records[0].names
    if not (questions := question_columns(names)):
        raise QuizmarkError(
            "This is Moodle's Grades report, which has no answers. Download Results > Responses."
        )
    if bank is None:
        raise QuizmarkError(
            "Moodle's Responses export has no model answers. Export the quiz's questions as "
            "Moodle XML, and name that file with --questions."
        )
    if len({len(some) for some in questions.values()}) > 1:
        raise QuizmarkError("Some of a question's columns are missing. Use the export as it came.")
    found, others = Responses(), sorted(set(range(len(names))).difference(*questions.values()))
    cells = {one.line: [*map(str, one.cells), *[""] * len(names)] for one in records}
    # Somebody who made no attempt has a dash for its state, times and grade as well.
    dashes = len(names) - len(others) + min(3, len(others) - 1)
    attempts = {n: row for n, row in cells.items() if [*map(str.strip, row)].count("-") < dashes}
    if absent := len(cells) - len(attempts):
        found.notes.append(f"Left out: {absent} listed without an attempt.")
    rows = list(attempts.values())
    asked, answered = _parts(questions, rows, bank)
    given = {n: [_typed(row[some[answered]]) for row in rows] for n, some in questions.items()}
    known = _by_column(given, bank, order, found.notes) if asked is None else {}
    for place, (line, row) in enumerate(attempts.items()):
        about = dict(zip(_distinct(names, others), (row[at] for at in others), strict=True))
        for number, columns in questions.items():
            text = f"Question {number}" if asked is None else _typed(row[columns[asked]])
            question = known.get(number) if asked is None else bank.find(text)
            result = _row(question, text, row[columns[answered]], given[number][place])
            found.rows.append((line, about | {"number": number} | result))
    if not found.rows:
        raise QuizmarkError("Nobody in the export has made an attempt.")
    return found


def _parts(
    questions: dict[int, list[int]], rows: list[list[str]], bank: Bank
) -> tuple[int | None, int]:
    """Which of a question's columns has its text, if any, and which the response."""
    size = len(next(iter(questions.values())))
    if size > 1:
        for part in (0, size - 1):
            if any(bank.find(_typed(row[one[part]])) for one in questions.values() for row in rows):
                return part, 1 if size == 3 else 1 - part
    return (0, 1) if size == 3 else (None, 0)


def _by_column(
    given: dict[int, list[str]], bank: Bank, order: Sequence[str], notes: list[str]
) -> dict[int, Written]:
    """Without the questions' text. The bank's order is no guide: Moodle sorts it by name."""
    if order:
        if len(order) != len(given):
            raise QuizmarkError(f"--order must name {len(given)} questions, one for each column.")
        if unknown := [name for name in order if name != "-" and not bank.find(name)]:
            raise QuizmarkError(f'The bank has no one written question named "{unknown[0]}".')
        return {
            n: one
            for n, name in zip(given, order, strict=True)
            if name != "-" and (one := bank.find(name))
        }
    known = bank.recognise(given)
    told = ", ".join(f"{n} {known[n].name if n in known else 'unknown'}" for n in given)
    notes.append(
        f"The export has no question text, so its columns were told by their answers: {told}. To "
        'be certain, tick "question text" before downloading, or name them with --order.'
    )
    return known


def _row(question: Written | None, text: str, cell: str, answer: str) -> Row:
    columns = question.columns() if question else {"question": text, "reference": ""}
    note = None
    if question is None:
        note = Reason.UNKNOWN_QUESTION
    elif question.patterns and clean(answer):
        matched = any(one.fullmatch(clean(answer)) for one in question.patterns)
        note = Reason.MATCHED if matched else Reason.SHORT_ANSWER
    elif cell == "":
        note = Reason.EMPTY_EXPORT
    elif _ATTACHMENT_OR_IMAGE.search(answer):
        note = Reason.MEDIA
    return columns | {"answer": answer, "mark": None, "export_note": note}


def _typed(cell: str) -> str:
    """Undoes what it can of Moodle's summary. 4.5 turns a new line into three spaces."""
    if cell.strip() in ("-", "'-"):
        return ""
    return _ITALICS.sub(r"\1", re.sub(r"^'(?=[-=+@])", "", cell)).replace("   ", "\n")


def _distinct(names: Sequence[str], columns: Sequence[int]) -> Iterator[str]:
    for at in columns:
        yield names[at] if names[at] and names.count(names[at]) == 1 else f"column {at + 1}"
