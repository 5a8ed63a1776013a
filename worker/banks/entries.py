"""Cuts any bank into single questions, which Moodle's own importer then reads."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element, canonicalize, tostring

from worker.banks.files import SUFFIXES, read_table
from worker.errors import QuizmarkError
from worker.files import read_bytes, read_text
from worker.limits import parse_xml
from worker.moodle.xml_format import as_element
from worker.questions.bank import Question
from worker.sheets.formats import suffix_among

LONGEST_ID = 100  # Moodle's limit


@dataclass(frozen=True)
class Entry:
    key: str  # becomes its ID number
    name: str
    category: tuple[str, ...]
    format: Literal["xml", "gift"]
    text: str

    @property
    def hash(self) -> str:
        """The same for a bank's XML, its CSV and its JSON Lines."""
        return _digest(
            canonicalize(self.text, strip_text=True) if self.format == "xml" else self.text
        )


def read_entries(path: Path) -> list[Entry]:
    """Every entry has a key: its own ID number, or one made from its file and its name."""
    if path.suffix.lower() in (".gift", ".txt"):
        entries = list(_from_gift(read_text(path)))
    elif suffix_among(path, (*SUFFIXES, ".ods")) == ".xml":
        entries = list(_from_xml(path))
    else:
        entries = list(map(entry_of, read_table(path)))
    if not entries:
        raise QuizmarkError(f"{path.name} has no questions.")
    names = Counter((entry.category, entry.name) for entry in entries)
    keys = Counter((entry.category, entry.key) for entry in entries)
    for place, entry in enumerate(entries):
        if len(entry.key) > LONGEST_ID or (entry.key and keys[entry.category, entry.key] > 1):
            raise QuizmarkError(
                f'{path.name}: the id of "{entry.name}" is used twice, or is over {LONGEST_ID} '
                "characters. Clear the id of a copied question."
            )
        if not entry.key:
            known_by = entry.name if names[entry.category, entry.name] == 1 else entry.hash
            entries[place] = replace(entry, key=f"import-{_digest(f'{path.stem}/{known_by}')[:16]}")
    return entries


def entry_of(question: Question) -> Entry:
    return _entry(as_element(question), ())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:40]


def _from_xml(path: Path) -> Iterator[Entry]:
    quiz = parse_xml(read_bytes(path), path.name)
    category: tuple[str, ...] = ()
    for node in quiz.findall("question"):
        if node.get("type") == "category":
            category = _category(node.findtext("category/text") or "")
        else:
            yield _entry(node, category)


def _entry(node: Element, category: tuple[str, ...]) -> Entry:
    node.tail = None
    key, name = ((node.findtext(part) or "").strip() for part in ("idnumber", "name/text"))
    return Entry(key, name, category, "xml", f"<quiz>{tostring(node, 'unicode')}</quiz>")


def _from_gift(text: str) -> Iterator[Entry]:
    category: tuple[str, ...] = ()
    for block in re.split(r"\n\s*\n", re.sub(r"[ \t]{0,200}(?:\r\n?|\n)", "\n", text)):
        comments = " ".join(re.findall(r"(?m)^\s*//.*", block))
        body = re.sub(r"(?m)^\s*//.*", "", block).strip()
        if heading := re.match(r"\$CATEGORY:(.*)", body):
            category, block = _category(heading[1]), block.replace(heading[0], "")
            body = body.removeprefix(heading[0]).strip()
        if body:
            key = re.search(r"\[id:((?:\\]|[^]])+)]", comments)
            title = re.match(r"::(.*?)(?<!\\)::", body, re.DOTALL)
            name = " ".join((title[1] if title else body.partition("{")[0] or body).split())[:120]
            yield Entry(
                key[1].strip().replace("\\]", "]") if key else "",
                name,
                category,
                "gift",
                block.strip(),
            )


def _category(path: str) -> tuple[str, ...]:
    """A file's own categories go under the one that the teacher names. "//" is a plain slash."""
    path = re.sub(r"^(?:\$\w+\$/)?(?:top(?:/|$))?", "", path.strip())
    return tuple(
        filter(None, (name.replace("//", "/").strip() for name in re.split("(?<!/)/(?!/)", path)))
    )
