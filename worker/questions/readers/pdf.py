"""PDF, which has only lines: paragraphs and headings are worked out from their size and place."""

import ctypes
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import pypdfium2
from pypdfium2 import raw

from worker.questions.blocks import Block, Role, UnreadableError
from worker.questions.clutter import MONOSPACED

MOST_PAGES = 2000
_BULLET = re.compile(r"(?:[•◦▪■●○‣·\uf000-\uf0ff] ?|[-–o*] |\d{1,2}[.)] )")
_LINE = re.compile(r"[^\s][^\r\n\ufffe\x02]*[\ufffe\x02]?")


@dataclass(frozen=True)
class Line:
    text: str
    size: float
    bottom: float
    in_margin: bool


def read_pdf(content: bytes) -> Iterator[Block]:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise UnreadableError("it is encrypted. Save it again without a password.") from None
        raise
    if len(document) > MOST_PAGES:
        raise UnreadableError(f"it has over {MOST_PAGES} pages. Split it.")
    pages = [list(_lines(page)) for page in document]
    sizes = Counter(
        round(line.size) for lines in pages for line in lines for _ in line.text.split()
    )
    if sizes.total() < 3 * len(pages):
        raise UnreadableError("it has no text, so it is probably scanned. Run OCR on it first.")
    repeats = Counter(
        form for lines in pages for form in {_form(one) for one in lines if one.in_margin}
    )
    for number, lines in enumerate(pages, 1):
        running = [
            one
            for one in lines
            if one.in_margin and repeats[_form(one)] >= min(max(2, len(pages) / 4), 5)
        ]
        kept = [line for line in lines if line not in running]
        yield from _joined(kept, sizes.most_common(1)[0][0], f"page {number}")


def _lines(page: pypdfium2.PdfPage) -> Iterator[Line]:
    text_page, height = page.get_textpage(), page.get_height()
    font = ctypes.create_string_buffer(128)

    def is_monospaced(index: int) -> bool:
        raw.FPDFText_GetFontInfo(text_page, index, font, len(font), None)
        return bool(MONOSPACED.search(font.value.decode("latin-1")))

    last = text_page.count_chars() - 1
    for found in _LINE.finditer(text_page.get_text_range()):
        letters = [min(found.start() + m.start(), last) for m in re.finditer(r"\w", found[0])]
        if letters and not (is_monospaced(letters[0]) and is_monospaced(letters[-1])):
            _, bottom, _, top = text_page.get_charbox(letters[len(letters) // 2], loose=True)
            text = re.sub("[ﬀ-ﬆ]", lambda m: unicodedata.normalize("NFKC", m[0]), found[0]).strip()
            yield Line(text, top - bottom, bottom, not 0.1 * height < bottom < 0.9 * height)


def _form(line: Line) -> str:
    return re.sub(r"\d+", "0", line.text)


def _joined(lines: list[Line], body_size: float, page: str) -> Iterator[Block]:
    block: Block | None = None
    longest = max((len(line.text) for line in lines), default=0)
    for before, line in zip([None, *lines], lines, strict=False):
        bullet = _BULLET.match(line.text)
        if block and before and not bullet and _runs_on(before, line, longest):
            # Pdfium marks a hyphen that only breaks a word at the end of a line.
            broken = block.text.endswith(("\ufffe", "\x02"))
            start = block.text[:-1] if broken else block.text + " " * (not block.text.endswith("-"))
            block = replace(block, text=start + line.text)
            continue
        if block:
            yield block
        large = line.size > 1.15 * body_size and not bullet
        role = Role.HEADING if large else Role.ITEM if bullet else Role.PARAGRAPH
        block = Block(line.text[bullet.end() if bullet else 0 :], role, page)
    if block:
        yield block


def _runs_on(before: Line, line: Line, longest: int) -> bool:
    if abs(before.size - line.size) > 0.12 * line.size:
        return False
    ended = before.text.endswith((".", "?", "!", ":"))
    if not 0 < before.bottom - line.bottom < 1.6 * line.size:  # a gap, or the next column
        return not ended and line.text[0].islower()
    return line.text[0].islower() or len(before.text) > (0.8 if ended else 0.5) * longest
