"""A document's sentences, each with its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from worker.questions.blocks import Block, Document, Role
from worker.questions.tokens import TOKEN

LONGEST = 120  # words; more is a table or a dump, not a sentence
_END = re.compile(r"""[.?!]["”’')]* +(?=["“(]?[A-Z0-9])""")
_ABBREVIATION = re.compile(
    r"(?:\b[A-Z]|\b(?:e\.g|i\.e|vs?|Dr|Mrs?|Ms|St|Jr|al|Fig|No|cf|Prof|Inc|ca?))\.$"
)
_BEGINS = re.compile(r"(?:The|This|These|It|If|In|We|When|For|However|Thus)\b")
# One character for one, so that places in the text stay the same.
_PLAIN = str.maketrans("‘’“”‐‑", "''\"\"--")


@dataclass(eq=False)
class Sentence:
    document: Document
    number: int  # of its block
    start: int
    end: int
    heading: str
    previous: "Sentence | None" = None
    following: "Sentence | None" = None
    tags: list[str] = field(default_factory=list)  # Penn Treebank's parts of speech
    # For each word, the chances that it is outside, begins or continues a term; and the same for a
    # term that this sentence introduces.
    marks: np.ndarray = field(default_factory=lambda: np.zeros((0, 2, 3)))

    @property
    def block(self) -> Block:
        return self.document.blocks[self.number]

    @cached_property
    def text(self) -> str:
        return self.block.text[self.start : self.end].translate(_PLAIN)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [found.span() for found in TOKEN.finditer(self.text)]

    @cached_property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    def tags_at(self, at: int, length: int) -> list[str]:
        """Of the words that begin in this stretch of the text."""
        pairs = zip(self.tags, self.spans, strict=True)
        return [tag for tag, (start, _) in pairs if at <= start < at + length]

    def later(self) -> Iterator["Sentence"]:
        sentence = self.following
        while sentence:
            yield sentence
            sentence = sentence.following

    def between(self, start: int, end: int) -> str:
        """The text of these words."""
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""


def sentences_of(document: Document) -> list[Sentence]:
    sentences, heading = [], ""
    for number, block in enumerate(document.blocks):
        text = block.text
        heading = text if block.role is Role.HEADING else heading
        ends = [
            found.end()
            for found in _END.finditer(text)
            if _BEGINS.match(text, found.end())
            or not _ABBREVIATION.search(text[max(found.start() - 6, 0) : found.start() + 1])
        ]
        for start, end in pairwise((0, *ends, len(text))):
            sentence = Sentence(
                document, number, start, start + len(text[start:end].rstrip()), heading
            )
            if 0 < len(sentence.spans) <= LONGEST:
                sentences.append(sentence)
    for first, second in pairwise(sentences):
        first.following, second.previous = second, first
    return sentences
