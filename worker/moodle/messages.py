"""What the plugin's web service takes and gives."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel


class Mode(StrEnum):
    OFF = "off"
    SUGGEST = "suggest"
    CONFIDENT = "confident"
    EVERYTHING = "everything"


class Quiz(BaseModel):
    id: int
    course: int
    mode: Mode
    revision: str


class Quizzes(BaseModel):
    quizzes: list[Quiz] = []
    gone: list[int] = []
    refused: list[int] = []
    next: int = 0


class Revision(BaseModel):
    id: int
    revision: str


class Revisions(BaseModel):
    attempts: list[Revision]
    next: int


class Question(BaseModel):
    id: int
    type: Literal["essay", "shortanswer"]
    text: str
    graderinfo: str
    template: str
    accepted: list[str]


class Questions(BaseModel):
    questions: list[Question]


class Answer(BaseModel):
    slot: int
    question: int
    sequence: int
    maxmark: float
    needsgrading: bool
    text: str
    attachments: bool
    hash: str
    fraction: float | None
    marker: str | None
    receipt: str | None
    grader: int | None


class Attempt(Revision):
    student: int
    timefinish: int
    due: bool
    answers: list[Answer]


class Answers(BaseModel):
    attempts: list[Attempt]
    questions: list[Question]
    gone: list[int]


class Mark(BaseModel):
    attempt: int
    slot: int
    question: int
    sequence: int
    hash: str
    marker: str
    fraction: float
    found: list[str] = []
    missing: list[str] = []


class Approval(BaseModel):
    kind: str
    attempt: int
    slot: int
    question: int
    hash: str
    marker: str
    replaces: str  # the receipt of the mark that the teacher saw, if any
    fraction: float
    comment: str = ""
    found: list[str] = []
    missing: list[str] = []


class Result(StrEnum):
    SAVED = "saved"
    ALREADY = "already"  # this very mark is there: an earlier reply was lost
    MARKED = "marked"  # somebody else's mark or comment is there
    CHANGED = "changed"
    GONE = "gone"
    NOT_DUE = "notdue"
    BUSY = "busy"  # a teacher has the answer open in the manual grading report
    FORBIDDEN = "forbidden"
    INVALID = "invalid"
    FAILED = "failed"


class Saved(BaseModel):
    results: list[Result]
    gradebooklocked: bool


class QuizAccess(BaseModel):
    """What a teacher may do in a quiz, and how it is set."""

    name: str
    course: int
    cmid: int
    manage: bool
    restricted: bool
    students: frozenset[int]
    mode: Mode
    moment: Literal["submission", "close"]
    feedback: Literal["mark", "found", "missing"]
    paused: bool
    stopped: bool
    earlier: bool
    closes: bool
    earlymarks: bool
    earlycomments: bool

    def shows(self, student: int) -> bool:
        return not self.restricted or student in self.students


class PluginStatus(BaseModel):
    release: str
    wwwroot: str
    url: str
    pagesurl: str
    lacking: list[str]
    time: int
    failure: str
    waiting: int
    age: int
    lasterror: str
    cronage: int | None
    stopped: bool


class Changed(BaseModel):
    changed: bool


class Piece(BaseModel):
    key: str
    name: str
    content: str


class Material(BaseModel):
    name: str
    pieces: list[Piece]


class Item(BaseModel):
    key: str
    hash: str
    text: str
    draft: bool


class Batch(BaseModel):
    category: list[str]
    format: Literal["xml", "gift"]
    items: list[Item]


class ImportStatus(StrEnum):
    ADDED = "added"
    EXISTS = "exists"
    CHANGED = "changed"
    REFUSED = "refused"
    AGAIN = "again"  # undone with its batch


class Imported(BaseModel):
    status: ImportStatus
    reason: str = ""


class ImportResults(BaseModel):
    results: list[Imported]
