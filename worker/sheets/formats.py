"""Reads and writes rows. The file's extension picks the format."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from worker.errors import QuizmarkError
from worker.files import LARGEST_FILE, read_bytes, read_text

Row = dict[str, Any]
Lines = Iterable[tuple[int, Sequence[Any]]]
IsHeader = Callable[[Sequence[str]], bool]
WRITTEN = (".csv", ".xlsx", ".jsonl", ".json")
READ = (*WRITTEN, ".ods", ".tsv", ".txt", ".ndjson")
_HEADER_WITHIN = 20  # lines, since a title may stand above it
# A spreadsheet would run such a cell. A plain number is harmless.
_FORMULA = re.compile(r"'*(?![-+]?\d+(?:[.,]\d+)?\Z)(?:\s*[-=+@]|[\t\r])")


class NoHeaderError(QuizmarkError):
    pass


@dataclass(frozen=True)
class Record:
    """A row as it stands in the file, where two columns may have one name."""

    line: int
    names: Sequence[str]
    cells: Sequence[Any]

    def as_row(self) -> Row:
        if len(set(self.names)) < len(self.names):
            repeated = next(name for name in self.names if self.names.count(name) > 1)
            raise QuizmarkError(f'Two columns are named "{repeated}". Rename one.')
        return dict(zip(self.names, self.cells, strict=False))


def suffix_among(path: Path, suffixes: Sequence[str]) -> str:
    if path.suffix.lower() not in suffixes:
        raise QuizmarkError(f"{path.name}: use one of {', '.join(suffixes)}.")
    return path.suffix.lower()


def naming(*columns: str) -> IsHeader:
    return lambda names: {name.lower() for name in names}.issuperset(columns)


def read_rows(path: Path, columns: Sequence[str] = ("question", "answer")) -> list[tuple[int, Row]]:
    """Each row with the number of its line. A table's header is known by these columns."""
    try:
        return [(one.line, one.as_row()) for one in read_records(path, naming(*columns))]
    except NoHeaderError:
        raise QuizmarkError(f"No header row names the columns {' and '.join(columns)}.") from None


def read_records(path: Path, is_header: IsHeader) -> list[Record]:
    suffix = suffix_among(path, READ)
    if suffix in (".xlsx", ".ods"):
        records = _read_workbook(path, is_header)
    elif suffix == ".json":
        records = _read_json(read_text(path))
    elif "json" in suffix:
        records = _read_jsonl(read_text(path))
    else:
        records = _read_csv(read_text(path), is_header)
    if not (found := list(records)):
        raise QuizmarkError(f"{path.name} has no rows.")
    return found


def rows_as_bytes(rows: Sequence[Row], suffix: str) -> bytes:
    if suffix == ".jsonl":
        return "".join(json.dumps(row) + "\n" for row in rows).encode()
    if suffix == ".json":
        return json.dumps(rows, indent=2).encode()
    columns = list(dict.fromkeys(column for row in rows for column in row))
    grid: list[Sequence[str | float]] = [columns]
    grid += ([_as_cell(row.get(column)) for column in columns] for row in rows)
    if suffix == ".xlsx":
        from worker.sheets.workbooks import as_xlsx  # slow to import

        return as_xlsx([*grid])
    text = io.StringIO()
    csv.writer(text).writerows(map(_escaped, line) for line in grid)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the byte-order mark


def _read_jsonl(text: str) -> Iterator[Record]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                row = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise QuizmarkError(f"Line {number} is not one JSON object: {error}.") from None
            if not isinstance(row, dict):
                raise QuizmarkError(f"Line {number} is not one JSON object.")
            yield Record(number, [*row], [*row.values()])


def _read_json(text: str) -> Iterator[Record]:
    try:
        # In a site that does not write in Latin letters, Moodle's keys repeat.
        plain, paired = json.loads(text), json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        raise QuizmarkError(f"The file is not JSON: {error}. For JSON Lines, use .jsonl.") from None
    if isinstance(plain, list) and len(plain) == 1 and isinstance(plain[0], list):
        plain, paired = plain[0], paired[0]
    if not isinstance(plain, list) or not all(isinstance(row, dict) for row in plain):
        raise QuizmarkError("The file is not a JSON list of objects.")
    for number, (row, pairs) in enumerate(zip(plain, paired, strict=True), 1):
        pairs = row.items() if len(row) == len(pairs) else pairs
        yield Record(number, [name for name, _ in pairs], [cell for _, cell in pairs])


def _read_workbook(path: Path, is_header: IsHeader) -> Iterator[Record]:
    from worker.sheets.workbooks import read_sheets  # slow to import

    tables = [
        list(enumerate(grid, 1))[start:]
        for grid in read_sheets(read_bytes(path), path.name)
        for start in [n for n, row in enumerate(grid[:_HEADER_WITHIN]) if is_header(_names(row))][
            :1
        ]
    ]
    if not tables:
        raise NoHeaderError
    if len(tables) > 1:
        raise QuizmarkError(f"{path.name} has {len(tables)} such sheets. Save each by itself.")
    width = max(len(cells) for _, cells in tables[0])
    return _under_header((n, [*cells, *[""] * (width - len(cells))]) for n, cells in tables[0])


def _read_csv(text: str, is_header: IsHeader) -> Iterator[Record]:
    csv.field_size_limit(LARGEST_FILE)
    lines = io.StringIO(text, newline="").readlines()
    for start, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t":
            if is_header(_names(next(csv.reader([line], delimiter=delimiter)))):
                return _under_header(_csv_lines(lines, start, delimiter))
    raise NoHeaderError


def _csv_lines(lines: list[str], start: int, delimiter: str) -> Lines:
    reader = csv.reader(lines[start:], delimiter=delimiter, strict=True)
    number, width = start + 1, 0
    try:
        for cells in reader:
            width = width or len(cells)
            if any(cell.strip() for cell in cells[width:]):
                raise QuizmarkError(
                    f'Line {number} has more cells than the header. Put text with a "{delimiter}" '
                    "in double quotes."
                )
            yield number, list(map(_unescaped, cells[:width]))
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise QuizmarkError(f"Line {number} has an unbalanced double quote ({error}).") from None


def _under_header(lines: Lines) -> Iterator[Record]:
    (_, header), *body = lines
    names = [name or f"column {at}" for at, name in enumerate(_names(header), 1)]
    return (Record(n, names, cells) for n, cells in body if any(_names(cells)))


def _names(cells: Sequence[object]) -> list[str]:
    return [str(cell).strip() for cell in cells]


def _as_cell(value: object) -> str | float:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e15:
        return value
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return "" if value is None else text.encode(errors="replace").decode()


def _escaped(cell: str | float) -> str | float:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
