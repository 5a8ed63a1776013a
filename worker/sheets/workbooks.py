"""XLSX and ODS."""

import io
import warnings
from collections.abc import Iterator, Sequence

import openpyxl
from openpyxl.utils.escape import unescape
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from worker.errors import QuizmarkError
from worker.limits import checked_archive, parse_xml

Grid = list[Sequence[object]]
LONGEST_CELL = 32_767
WIDE = ("question", "reference", "references", "answer", "reason")


def read_sheets(content: bytes, name: str) -> list[Grid]:
    try:
        return list((_ods if name.lower().endswith(".ods") else _xlsx)(content, name))
    except QuizmarkError:
        raise
    except Exception as error:  # each library has its own ways of failing
        raise QuizmarkError(f"{name} is broken, encrypted, or not a spreadsheet.") from error


def as_xlsx(grid: Grid) -> bytes:
    """Text is stored as text, so that nothing in it is ever a formula."""
    with Workbook(content := io.BytesIO(), {"in_memory": True, "nan_inf_to_errors": True}) as book:
        sheet, heading = book.add_worksheet("Marks"), book.add_format({"bold": True})
        # The text format also holds when a cell is edited.
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(grid[0]):
            sheet.set_column(column, column, 50 if str(name).lower() in WIDE else 14)
        for row, cells in enumerate(grid):
            for column, cell in enumerate(cells):
                if isinstance(cell, int | float):
                    sheet.write(row, column, cell)
                elif len(str(cell)) > LONGEST_CELL:
                    raise QuizmarkError(f"Row {row + 1} has more text than a cell holds. Use .csv.")
                elif cell:
                    sheet.write_string(row, column, cell, text if row else heading)
    return content.getvalue()


def _xlsx(content: bytes, name: str) -> Iterator[Grid]:
    checked_archive(content, name)
    with warnings.catch_warnings(action="ignore"):
        books = [
            openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed)
            for computed in (True, False)
        ]
    for computed, typed in zip(*(book.worksheets for book in books), strict=True):
        for sheet in (computed, typed):
            sheet.reset_dimensions()
        rows = zip(computed.values, typed.values, strict=True)
        yield [list(map(_xlsx_cell, *row)) for row in rows]


def _xlsx_cell(computed: object, typed: object) -> object:
    """Moodle 4.5 stores an answer that starts with "=" as a formula, which has no sound value."""
    return _plain(typed if computed is None or str(computed).startswith("#") else computed)


def _ods(content: bytes, name: str) -> Iterator[Grid]:
    cells = checked_archive(content, name).read("content.xml")
    try:
        parse_xml(cells, name)
    except QuizmarkError as error:
        raise QuizmarkError(
            f"{error} Moodle 4.5 writes such a file, and loses the answer, when one starts with "
            '"=". Download the responses as CSV instead.'
        ) from None
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for title in book.sheet_names:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        yield [list(map(_plain, row)) for row in sheet.to_python(skip_empty_area=False)]


def _plain(cell: object) -> object:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return cell if isinstance(cell, int | float) else unescape("" if cell is None else str(cell))
