"""Course material as headings, paragraphs and list items, in the material's own words."""

from dataclasses import dataclass
from enum import Enum, auto

from worker.errors import QuizmarkError


class Role(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()


@dataclass(frozen=True)
class Block:
    text: str
    role: Role
    page: str | None = None  # "page 3" or "slide 3"
    depth: int = 0  # of an item within its list


@dataclass(frozen=True)
class Document:
    name: str
    blocks: list[Block]


class UnreadableError(QuizmarkError):
    """Says what is wrong with one file, and how to mend it."""
