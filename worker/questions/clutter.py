"""Leaves out what is on the page but is not the lesson."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from worker.questions.blocks import Block, Role

MONOSPACED = re.compile(r"mono(?!type)|courier|consol|menlo|monaco|cmtt|typewriter", re.IGNORECASE)
_CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|Listing|Image|Photo|Source|Credit)s? ?(?:\d[\d.-]*[.:]? *[A-Z(-]|:)"
)
_LICENCE = re.compile(
    r"©|\(c\) \d{4}|all rights reserved|copyright \d|licen[sc]ed under"
    r"|available under an? |\bCC[ -]?(?:BY|0)\b"
    r"|this (?:work|content|book|slide)s? (?:is|are) (?:licen[sc]ed|copyright|available)"
    r"|access for free at"
    r"|suggested citation|CC image|creativecommons\.org",
    re.IGNORECASE,
)
_NOT_THE_LESSON = re.compile(
    r"(?:[\d.]+ )?(?:references|bibliography|acknowledge?ments?\b.*|further reading"
    r"|(?:table of )?contents"
    r"|(?:learning|lesson) (?:objectives|outcomes|topics)|licen[sc]e|credits"
    r"|(?:additional )?resources|agenda|index)\W*",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"^>>>|^\$ |[{};]$(?<![a-z ]{6};)|^(?:def|import|return|print|elif|#include)\b.*[(:<]"
    r"|^\w+ ?[-+]?= ?\S"
)
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff\ufffe\x00-\x08\x0e-\x1f\x7f]")


def uncluttered(blocks: Iterable[Block]) -> Iterator[Block]:
    spaced = [
        replace(block, text=" ".join(_INVISIBLE.sub("", block.text).split())) for block in blocks
    ]
    pages = Counter(
        text for text, _ in {(b.text, b.page) for b in spaced if b.role is not Role.HEADING}
    )
    skipping, page = False, None
    for block in spaced:
        text = block.text
        if block.role is Role.HEADING and len(text.split()) > 14:
            block = replace(block, role=Role.PARAGRAPH)
        if block.role is Role.HEADING or block.page != page:
            skipping = block.role is Role.HEADING and bool(_NOT_THE_LESSON.fullmatch(text))
        page = block.page
        boilerplate = len(text) < 400 and _LICENCE.search(text)
        running = pages[text] >= 4
        if text and not (
            skipping or boilerplate or running or _CAPTION.match(text) or _CODE.search(text)
        ):
            yield block
