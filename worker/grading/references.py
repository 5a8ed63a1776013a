"""Reads a reference as teachers write one. docs/references.md has the convention."""

import re
from dataclasses import dataclass
from functools import lru_cache

from worker.grading.instructions import is_about_marking, split_note
from worker.grading.lexicon import NUMBER_WORDS
from worker.grading.quantities import Quantity, read_range
from worker.grading.text import BULLET, flatten

_ALTERNATIVE = re.compile(
    r"\n(?:(?i:or)\W*$|OR\b:? |(?i:or|alternatively|alternative(?: answer)?):)"
    r"|(?:^|(?<=[.;] )|\()(?i:also accept(?:ed|able)?\b:?|accept(?: also)?:)",
    re.MULTILINE,
)
_COUNT = "[1-9]|one|two|three|four|five|six"
_CHOICE = re.compile(
    # It opens a sentence or leads to a colon: "joins any two of the points" is an answer.
    r"(?:(?:^|(?<=[.:] ))(?:accept |\w+ marks? (?:each )?for )?|\b(?=[^.:\n]{0,60}:))"
    rf"(?:any ({_COUNT})(?: \w+){{0,2}}? (?:of|from)\b|any ({_COUNT}) ?(?=:)"
    r"|any of(?=(?: the following| these)?:)|accepted answers ?(?=:))"
    r"(?: the following\b| these\b)?(?:[^:\n]{0,40}[:\n])?",
    re.IGNORECASE | re.MULTILINE,
)
_WORTH = r"(\d+(?:[.,]\d+)?|one|two|three|half a) ?(?:marks?|points?|pts?)\b"
_MARK_AFTER = re.compile(
    rf" ?(?:[(\[]{_WORTH}[)\]]|(?<= )\[(\d(?:\.\d+)?)\](?=\W*$)|[-:=] {_WORTH}(?=\W*$))[.,;]?",
    re.IGNORECASE,
)
_MARK_BEFORE = re.compile(
    rf"(?:^|(?<=[.;,] )|(?<= and ))(?:(?:award|give) )?[(\[]?{_WORTH}"
    r"(?:[)\]]:?|:| -| for(?: (?:saying|stating|mentioning|naming|noting)(?: that)?)?:?) ",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(?:\(?(?:\d{1,2}|[a-h])\) ?|\d{1,2}\.(?!\d) ?|-(?=[^\W\d]))")
MOST_POINTS = 30
BY_HAND = "Mark by hand"  # begins the reference of an open question


class UnclearReferenceError(ValueError):
    pass


@dataclass(frozen=True)
class Point:
    text: str
    worth: float = 1
    quantity: Quantity | None = None


@dataclass(frozen=True)
class Scheme:
    """One accepted answer: a single point, or several, of which the best `needed` count."""

    points: tuple[Point, ...]
    needed: int
    refused: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(point.text for point in self.points)

    @property
    def total(self) -> float:
        return sum(sorted((point.worth for point in self.points), reverse=True)[: self.needed])


@lru_cache(maxsize=1024)
def read_schemes(references: tuple[str, ...]) -> tuple[Scheme, ...]:
    """Empty if the references hold only instructions."""
    schemes: list[Scheme] = []
    for reference in references:
        for text in _ALTERNATIVE.split(reference):
            unpaired = text.count(")") > text.count("(") and text.rstrip(". ").endswith(")")
            schemes += _read_alternative((text.rstrip(". )") if unpaired else text).strip())
    refused = tuple(one for scheme in schemes for one in scheme.refused)
    read = (Scheme(tuple(map(_with_quantity, s.points)), s.needed, refused) for s in schemes)
    return tuple(dict.fromkeys(scheme for scheme in read if scheme.points))


def _read_alternative(text: str) -> list[Scheme]:
    if choice := _CHOICE.search(text):
        return _read_choice(text, choice)
    lines, refused = _read_lines(text)
    points = [point for line in lines for point in line.points]
    listed = [line for line in lines if line.listed]
    prose = [line for line in lines if not line.listed and not line.points[-1].text.endswith(":")]
    if any(line.marked for line in lines) and not all(line.marked for line in listed):
        raise UnclearReferenceError
    # Other lines are remarks beside points with marks, but part of the answer beside a bare list.
    if listed and (listed[0].marked or not prose):
        points = [point for line in listed for point in line.points if point.worth > 0]
        if len(points) > MOST_POINTS:
            raise UnclearReferenceError
        if len(points) > 1:
            return [Scheme(tuple(points), len(points), refused)]
    whole = Point(" ".join(point.text for point in points))
    return [Scheme((whole,) if points else (), 1, refused)]


def _read_choice(text: str, choice: re.Match[str]) -> list[Scheme]:
    count = (choice[1] or choice[2] or "1").lower()
    needed = int(NUMBER_WORDS.get(count, count))
    lines, refused = _read_lines(text[choice.end() :])
    listed = [line for line in lines if line.listed] or lines
    points = [point for line in listed for point in line.points]
    if len(points) == 1:
        inline = points[0].text.rstrip(".")
        items = re.split(r"; (?:or |and )?" if ";" in inline else r",? or |, (?:and )?| / ", inline)
        points = [Point(item) for item in items if item]
    before = _read_lines(text[: choice.start()].rpartition("\n")[0])[0]
    if not 0 < needed <= len(points) <= MOST_POINTS or any(line.listed for line in before):
        raise UnclearReferenceError
    if needed == 1:
        return [Scheme((Point(point.text),), 1, refused) for point in points]
    return [Scheme(tuple(points), needed, refused)]


@dataclass(frozen=True)
class _Line:
    points: list[Point]
    listed: bool
    marked: bool


def _read_lines(text: str) -> tuple[list[_Line], tuple[str, ...]]:
    lines: list[_Line] = []
    refused: list[str] = []
    for raw in text.splitlines():
        bare = _NUMBERED.sub("", BULLET.sub("", raw.strip()))
        points = []
        pieces = _split_marks(bare)
        for piece, worth in pieces:
            answer, refusals = split_note(piece.strip(" ,;").removesuffix(" and"))
            refused += refusals
            if worth is not None and is_about_marking(answer, share=1, least=1):
                continue  # "Total: 3 marks", "1 mark for effort"
            if re.search(r"\w", answer) or answer == text:
                points.append(Point(answer, 1 if worth is None else worth))
        if points:
            marked = pieces[0][1] is not None
            lines.append(_Line(points, marked or bare != raw.strip(), marked))
    return lines, tuple(refused)


def _split_marks(line: str) -> list[tuple[str, float | None]]:
    """The line's points, each with the marks written before or after it."""
    if _MARK_BEFORE.match(line):
        parts = _MARK_BEFORE.split(line)
        return [(text, _worth(worth)) for worth, text in zip(parts[1::2], parts[2::2], strict=True)]
    pieces: list[tuple[str, float | None]] = []
    start = 0
    for mark in _MARK_AFTER.finditer(line):
        pieces.append((line[start : mark.start()], _worth(mark[mark.lastindex or 1])))
        start = mark.end()
    rest = line[start:]
    if pieces and re.search(r"\w", split_note(rest.strip())[0]):
        raise UnclearReferenceError
    return [*pieces, (rest, None)]


def _worth(written: str) -> float:
    written = written.lower().replace("half a", "0.5").replace(",", ".")
    return float(NUMBER_WORDS.get(written, written))


def _with_quantity(point: Point) -> Point:
    text = flatten(point.text)
    bare, quantity = read_range(text) or (text, None)
    return Point(bare, point.worth, quantity)
