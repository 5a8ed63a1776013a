"""Moodle's Responses export: a row for each attempt, with headers in the site's language."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from worker.errors import QuizmarkError
from worker.grading.reasons import Reason
from worker.grading.text import clean
from worker.sheets.bank import Bank, Written
from worker.sheets.formats import Record, Row

_NUMBERED = re.compile(r"[^\d/]*(\d{1,3})[^\d/]*")
_GRADES_REPORT = re.compile(r".*\d+ ?/\d+[.,]\d+|q\d{4,}")
_ATTACHMENT_OR_IMAGE = re.compile(r"\.\w{1,5} \(\d[\d.,]*\s?\w+\)\s*$|(?<!\S)\[[^\W\d][^]]{2,}]")
_ITALICS = re.compile(r"(?<!\w)_([^_\n]+)_(?!\w)")


@dataclass
class Responses:
    rows: list[tuple[int, Row]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def question_columns(names: Sequence[str]) -> list[list[int]]:
    """For each question, its one to three columns: the last run that is numbered from 1."""
    numbers = [int(found[1]) if (found := _NUMBERED.fullmatch(name)) else 0 for name in names]
    run: list[list[int]] = []
    following = False
    for number, columns in groupby(range(len(names)), numbers.__getitem__):
        run = [] if number == 1 else run
        following = number == len(run) + 1 and (following or number == 1)
        run += [list(columns)] * following
    return run


def is_export(names: Sequence[str]) -> bool:
    run = question_columns(names)
    return (bool(run) and run[0][0] >= 2) or any(map(_GRADES_REPORT.fullmatch, names[-1:]))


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
    start, found = questions[0][0], Responses()
    cells = {one.line: [*map(str, one.cells), *["-"] * len(names)] for one in records}
    attempts = {n: row for n, row in cells.items() if set(row[max(start - 3, 0) :]) != {"-"}}
    if absent := len(cells) - len(attempts):
        found.notes.append(f"Left out: {absent} listed without an attempt.")
    rows = list(attempts.values())
    has_text = len(questions[0]) == 3 or (
        len(questions[0]) == 2 and any(bank.find(row[one[0]]) for one in questions for row in rows)
    )
    given = {n: [_typed(row[one[has_text]]) for row in rows] for n, one in enumerate(questions, 1)}
    known = {} if has_text else _by_column(given, bank, order, found.notes)
    others = sorted(set(range(len(names))).difference(*questions))
    for place, (line, row) in enumerate(attempts.items()):
        about = dict(zip(_distinct(names, others), (row[at] for at in others), strict=True))
        for number, columns in enumerate(questions, 1):
            text = _typed(row[columns[0]]) if has_text else f"Question {number}"
            question = bank.find(text) if has_text else known.get(number)
            result = _row(question, text, row[columns[has_text]], given[number][place])
            found.rows.append((line, about | {"number": number} | result))
    if not found.rows:
        raise QuizmarkError("Nobody in the export has made an attempt.")
    return found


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
            n: one for n, name in enumerate(order, 1) if name != "-" and (one := bank.find(name))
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
    if cell in ("-", "'-"):
        return ""
    return _ITALICS.sub(r"\1", re.sub(r"^'(?=[-=+@])", "", cell)).replace("   ", "\n")


def _distinct(names: Sequence[str], columns: Sequence[int]) -> Iterator[str]:
    for at in columns:
        yield names[at] if names[at] and names.count(names[at]) == 1 else f"column {at + 1}"
