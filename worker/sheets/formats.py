"""Reads and writes rows. The file's extension picks the format."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from worker.errors import QuizmarkError

Row = dict[str, Any]
LARGEST_FILE = 200 * 1024 * 1024
_FORMATS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv"}
_HEADER_WITHIN = 20  # lines, since a title may stand above it
# A spreadsheet would run such a cell. A plain number is harmless.
_FORMULA = re.compile(r"'*(?![-+]?\d+(?:[.,]\d+)?\Z)(?:\s*[-=+@]|[\t\r])")


def format_of(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise QuizmarkError(f"{path.name}: use a .jsonl or .csv file.")
    return _FORMATS[path.suffix.lower()]


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise QuizmarkError(f"{path.name} is over {LARGEST_FILE // 2**20} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise QuizmarkError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path) -> str:
    with suppress(UnicodeError):
        if "\0" not in (text := read_bytes(path).decode("utf-8-sig")):
            return text
    raise QuizmarkError(
        f'{path.name} is not in the UTF-8 encoding. Save it as UTF-8 (in Excel, "CSV UTF-8").'
    )


def read_rows(path: Path, columns: Sequence[str] = ("question", "answer")) -> list[tuple[int, Row]]:
    """Each row with the number of its line. A CSV's header is known by these columns."""
    is_csv, text = format_of(path) == "csv", read_text(path)
    rows = list(_read_csv(text, columns) if is_csv else _read_jsonl(text))
    if not rows:
        raise QuizmarkError(f"{path.name} has no rows.")
    return rows


def rows_as_text(rows: Sequence[Row], file_format: str) -> str:
    if file_format == "jsonl":
        return "".join(json.dumps(row) + "\n" for row in rows)
    text = io.StringIO()
    columns = list(dict.fromkeys(column for row in rows for column in row))
    cells: list[Sequence[object]] = [
        columns,
        *([row.get(column) for column in columns] for row in rows),
    ]
    csv.writer(text).writerows([_as_cell(value) for value in line] for line in cells)
    return text.getvalue()


def write_rows(rows: Sequence[Row], path: Path) -> None:
    write_whole(rows_as_bytes(rows, path.suffix), path)


def rows_as_bytes(rows: Sequence[Row], suffix: str) -> bytes:
    file_format = format_of(Path(f"x{suffix}"))
    # Excel reads UTF-8 only after a byte-order mark.
    encoding = "utf-8-sig" if file_format == "csv" else "utf-8"
    return rows_as_text(rows, file_format).encode(encoding, "replace")


def write_whole(content: bytes, path: Path) -> None:
    """Leaves an earlier file as it was if writing fails."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.touch(path.stat().st_mode if path.exists() else 0o666)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise QuizmarkError(f"Cannot write {path}: {error.strerror}.") from error


def _read_jsonl(text: str) -> Iterator[tuple[int, Row]]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                row = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise QuizmarkError(f"Line {number} is not one JSON object: {error}.") from None
            if not isinstance(row, dict):
                raise QuizmarkError(f"Line {number} is not one JSON object.")
            yield number, row


def _read_csv(text: str, columns: Sequence[str]) -> Iterator[tuple[int, Row]]:
    csv.field_size_limit(LARGEST_FILE)
    lines = io.StringIO(text, newline="").readlines()
    start, delimiter = _find_header(lines, columns)
    reader = csv.reader(lines[start:], delimiter=delimiter, strict=True)
    number = start + 1
    try:
        names = [name.strip() or f"column {at}" for at, name in enumerate(next(reader), 1)]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise QuizmarkError(f'Two columns are named "{repeated[0]}". Rename one.')
        number = start + reader.line_num + 1
        for cells in reader:
            if any(cell.strip() for cell in cells[len(names) :]):
                raise QuizmarkError(
                    f'Line {number} has more cells than the header. Put text with a "{delimiter}" '
                    "in double quotes."
                )
            if any(cell.strip() for cell in cells):
                yield number, dict(zip(names, map(_from_cell, cells), strict=False))
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise QuizmarkError(f"Line {number} has an unbalanced double quote ({error}).") from None


def _find_header(lines: list[str], columns: Sequence[str]) -> tuple[int, str]:
    for number, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t":
            names = {name.strip().lower() for name in next(csv.reader([line], delimiter=delimiter))}
            if names.issuperset(columns):
                return number, delimiter
    raise QuizmarkError(f"No header row names the columns {' and '.join(columns)}.")


def _as_cell(value: object) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return f"'{text}" if _FORMULA.match(text) else text


def _from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
