"""Writes a bank in the format that its extension names, and reads back those that are tables."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from worker.errors import QuizmarkError
from worker.files import write_whole
from worker.moodle.gift_format import as_gift
from worker.moodle.xml_format import as_xml
from worker.questions.bank import Kind, Question
from worker.questions.prompts import Bloom
from worker.sheets.formats import Row, read_rows, rows_as_bytes, suffix_among

SUFFIXES = (".xml", ".gift", ".csv", ".xlsx", ".jsonl")
Choice = TypeVar("Choice", bound=StrEnum)


def suffix_of(path: Path) -> str:
    return suffix_among(path, SUFFIXES)


def write_bank(questions: Sequence[Question], path: Path) -> None:
    write_whole(bank_as_bytes(questions, suffix_of(path)), path)


def bank_as_bytes(questions: Sequence[Question], suffix: str) -> bytes:
    if suffix in (".xml", ".gift"):
        return (as_xml if suffix == ".xml" else as_gift)(questions).encode()
    rows = [asdict(question) for question in questions]
    if suffix != ".jsonl":  # a line for each, which is easier to edit than JSON
        rows = [
            row | {name: "\n".join(row[name]) for name in ("also_accept", "options")}
            for row in rows
        ]
    return rows_as_bytes(rows, suffix)


def read_table(path: Path) -> Iterator[Question]:
    for line, row in read_rows(path, ("question", "reference")):
        try:
            yield question_of(
                {name.strip().lower().replace(" ", "_"): cell for name, cell in row.items()}
            )
        except ValueError as error:
            raise QuizmarkError(f"{path.name}, line {line}: {error}") from None


def question_of(row: Row) -> Question:
    def text(name: str) -> str:
        return (
            ""
            if row.get(name) is None
            else str(row[name]).encode(errors="replace").decode().strip()
        )

    def lines(name: str) -> tuple[str, ...]:
        cells = row[name] if isinstance(row.get(name), list | tuple) else text(name).splitlines()
        return tuple(dict.fromkeys(filter(None, (str(cell).strip() for cell in cells))))

    options, reference = lines("options"), text("reference")
    kind = _chosen(Kind, "type", text("type")) or (Kind.MULTICHOICE if options else Kind.ESSAY)
    if not text("question") or not (reference or kind is Kind.ESSAY):
        raise ValueError(f'"{"reference" if text("question") else "question"}" is empty.')
    if kind is Kind.MULTICHOICE and (reference not in options or len(options) < 2):
        raise ValueError(
            '"options" must hold the reference and the wrong options, one on each line.'
        )
    about = text("phrase"), text("context"), reference, text("passage"), text("source")
    bloom = _chosen(Bloom, "bloom", text("bloom").lower().replace("analyse", "analyze"))
    return Question(
        text("id"), text("question"), kind, bloom, *about, lines("also_accept"), options
    )


def _chosen(choices: type[Choice], column: str, written: str) -> Choice | None:
    value = written.lower().replace(" ", "").replace("multiplechoice", "multichoice")
    if value and value not in list(choices):
        raise ValueError(f'"{column}" must be one of {", ".join(choices)}, not {written[:20]}.')
    return choices(value) if value else None
