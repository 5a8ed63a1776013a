"""A bank's written questions, as the source of a sheet's references."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from types import SimpleNamespace
from xml.etree.ElementTree import Element

from worker.errors import QuizmarkError
from worker.files import read_bytes
from worker.grading.items import Question
from worker.grading.text import clean
from worker.grading.words import content, words
from worker.limits import parse_xml
from worker.moodle.questions import as_question
from worker.sheets.formats import Row

CLEARLY_BETTER = 2.0
LEAST_LIKENESS = 0.15


@dataclass(frozen=True)
class Written:
    name: str
    question: Question
    max_mark: float
    patterns: tuple[re.Pattern[str], ...]  # a short answer's, for full marks

    def columns(self) -> Row:
        first, *others = self.question.references or [""]
        found: Row = {"question": self.question.text, "reference": first}
        found |= {"references": others} if others else {}
        found |= {"template": self.question.template} if self.question.template else {}
        return found | {"max_mark": self.max_mark}


class Bank:
    def __init__(self, path: Path) -> None:
        nodes = parse_xml(read_bytes(path), path.name).findall("question")
        self.questions = [_written(n) for n in nodes if n.get("type") in ("essay", "shortanswer")]
        if not self.questions:
            raise QuizmarkError(f"{path.name} has no essay or short-answer questions.")
        self._called: dict[str, dict[Question, Written]] = defaultdict(dict)
        for one in self.questions:
            for text in (one.question.text, one.name):
                self._called[_bare(text)][one.question] = one

    def find(self, text: str) -> Written | None:
        """By its text or its name, and never by a near miss: that may be the opposite question."""
        found = self._called.get(_bare(text), {})
        return next(iter(found.values())) if len(found) == 1 else None

    def recognise(self, columns: Mapping[int, Sequence[str]]) -> dict[int, Written]:
        """The question that each column's answers are clearly about, where there is one."""
        topics = {one: _topics(one) for one in self.questions}
        sharing = Counter(word for some in topics.values() for word in some)
        fits = {}
        for number, answers in columns.items():
            given = [_stems(text) for text in answers if text.strip()]
            used = Counter(word for some in given for word in some)
            fits[number] = {
                one: sum(used[word] / sharing[word] ** 2 for word in some) / max(len(given), 1)
                for one, some in topics.items()
            }
        found = {}
        for number, fit in fits.items():
            best = max(fit, key=fit.__getitem__)
            rivals = [value for one, value in fit.items() if one != best]
            rivals += [other[best] for column, other in fits.items() if column != number]
            if fit[best] >= max(LEAST_LIKENESS, CLEARLY_BETTER * max(rivals, default=0)):
                found[number] = best
        return found


def _written(node: Element) -> Written:
    def html(tag: str) -> str:
        text, part = node.findtext(f"{tag}/text") or "", node.find(tag)
        return escape(text) if part is not None and part.get("format") == "plain_text" else text

    try:
        worth = float(node.findtext("defaultgrade") or 1)
        answers = [one for one in node.findall("answer") if float(one.get("fraction", 0)) > 99.9]
    except ValueError as error:
        raise QuizmarkError(f"A mark in the bank is not a number: {error}.") from None
    accepted = [(one.findtext("text") or "").strip() for one in answers]
    texts = {"graderinfo": html("graderinfo"), "template": html("responsetemplate")}
    kind = node.get("type")
    source = SimpleNamespace(type=kind, text=html("questiontext"), accepted=accepted, **texts)
    case = re.NOFLAG if node.findtext("usecase", "").strip() == "1" else re.IGNORECASE
    patterns = tuple(re.compile(_pattern(one), case) for one in accepted if kind != "essay")
    return Written(node.findtext("name/text") or "", as_question(source), worth, patterns)


def _pattern(accepted: str) -> str:
    parts = re.split(r"(?<!\\)\*+", clean(accepted))
    return ".*".join(re.escape(part.replace("\\*", "*")) for part in parts)


def _bare(text: str) -> str:
    """Without what the export does to a question: capitals for bold, _italics_, [images]."""
    return re.sub(r"(?<!\S)\[[^]]*]|(?m:^\s*(?:\*|\d+\.) )|[\s_^]", "", clean(text).casefold())


def _topics(one: Written) -> set[str]:
    return _stems(" ".join([one.question.text, *one.question.references]))


def _stems(text: str) -> set[str]:
    return {word[:7] for word in content(words(text))}
