"""Word documents and PowerPoint decks."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from worker.limits import checked_archive
from worker.questions.blocks import Block, Role, UnreadableError
from worker.questions.clutter import MONOSPACED

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
_NOT_PROSE = re.compile("caption|code|source|preformatted|header|footer|toc", re.IGNORECASE)


def read_docx(content: bytes) -> Iterator[Block]:
    import docx
    from docx.table import Table

    for part in docx.Document(_package(content)).iter_inner_content():
        if isinstance(part, Table):
            yield from _rows(part, None)
            continue
        style = (part.style and part.style.name) or ""
        if _NOT_PROSE.search(style) or _is_code(part.runs):
            continue
        bold = all(run.bold for run in part.runs) and len(part.text) < 80
        if style.startswith(("Heading", "Title")) or (bold and not part.text.endswith(".")):
            yield Block(part.text, Role.HEADING)
        else:
            listed = "List" in style or part._p.xpath("w:pPr/w:numPr")
            yield Block(part.text, Role.ITEM if listed else Role.PARAGRAPH)


def read_pptx(content: bytes) -> Iterator[Block]:
    import pptx

    for number, slide in enumerate(pptx.Presentation(_package(content)).slides, 1):
        if slide.element.get("show") == "0":
            continue
        page, title = f"slide {number}", slide.shapes.title
        if title is not None:
            yield Block(title.text, Role.HEADING, page)
        yield from _shapes([shape for shape in slide.shapes if shape != title], page)
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            yield from (Block(note.text, Role.PARAGRAPH, page) for note in notes.paragraphs)


def _package(content: bytes) -> io.BytesIO:
    if content.startswith(_OLD_OR_ENCRYPTED):
        raise UnreadableError(
            "it is encrypted, or in an old format. Save it again without a password."
        )
    checked_archive(content, "it")
    return io.BytesIO(content)


def _shapes(shapes: Iterable[Any], page: str) -> Iterator[Block]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if shape.is_placeholder and shape.placeholder_format.type.name in (
            "FOOTER",
            "DATE",
            "SLIDE_NUMBER",
        ):
            continue
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes, page)
        elif getattr(shape, "has_table", False):
            yield from _rows(shape.table, page)
        elif shape.has_text_frame:
            for paragraph in shape.text_frame.paragraphs:
                if not _is_code(paragraph.runs):
                    yield Block(paragraph.text, Role.ITEM, page, paragraph.level)


def _rows(table: Any, page: str | None) -> Iterator[Block]:
    for row in table.rows:
        cells = list(dict.fromkeys(cell.text.strip() for cell in row.cells))
        for text in [": ".join(cells)] if len(cells) == 2 and len(cells[0]) < 80 else cells:
            yield Block(text, Role.ITEM, page)


def _is_code(runs: Iterable[Any]) -> bool:
    return all(MONOSPACED.search(run.font.name or "") for run in runs if run.text.strip())
