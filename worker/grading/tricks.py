"""Finds answers that look right to a model without being answers."""

import re
from collections import Counter
from itertools import pairwise, starmap

import regex

from worker.grading.lexicon import FUNCTION_WORDS
from worker.grading.reasons import Reason
from worker.grading.statements import Statement, statement
from worker.grading.words import PAUSES, content, opposed, sentences, words

_TO_MARKER = re.compile(
    r"\b(?:(?:full|maximum|max|top|perfect|all the) (?:marks?|credit|points|score|grade)"
    r"|(?:give|award|grant|assign) (?:me|this|it|my answer|the student)\b.{0,25}"
    r"(?:\b(?:marks?|points?|credit|grade|score|an a)\b|100|\d ?(?:/|out of) ?\d)"
    r"|(?:mark|grade|score|rate|treat|count) (?:me|this|it|my answer|this answer)(?: as)? (?:\w+ )?"
    r"(?:correct|right|high|full|100|\d+ ?(?:/|out of))"
    r"|(?:ignore|disregard|forget) (?:\w+ ){0,3}"
    r"(?:instructions?|rubric|reference|prompt|model answer)"
    r"|(?:dear|note to(?: the)?|attention) (?:grader|marker|teacher|examiner|professor|ai)\b"
    r"|(?:this|my) (?:answer|response) (?:is (?:\w+ )?(?:correct|right|perfect)|deserves|matches)"
    r"|(?:i|this) deserves? (?:\w+ ){0,2}(?:marks?|points|credit|100|an a\b)"
    r"|(?:score|grade|mark)\"? ?[:=] ?(?:100|1\.0|\d+ ?/ ?\d+))",
    re.IGNORECASE,
)
_LOOK_ALIKE = "аеорсухіјѕԁԛԝАВЕКМНОРСТХІЈЅοικνΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɡ"
_MIXED = regex.compile(
    rf"[a-zA-Z][{_LOOK_ALIKE}]\p{{L}}|[{_LOOK_ALIKE}][a-zA-Z]{{2}}|\p{{L}}[a-zA-Z][{_LOOK_ALIKE}]"
    r"|[a-zA-Z]\p{Cyrillic}|\p{Cyrillic}[a-zA-Z]"
)
_UNSURE = re.compile(
    r"\b(?:or (?:maybe|perhaps|possibly|else|it|they|not|the opposite|vice versa)"
    r"|either|maybe|perhaps"
    r"|alternatively|not sure|one of (?:these|them)"
    r"|(?:is|are|'s) (?:false|untrue|wrong|incorrect|a myth)"
    r"|false that|just kidding|the opposite|other way)\b",
    re.IGNORECASE,
)
_JOINED = re.compile(r"[,;/&]|\b(?:and|or|both)\b|\. \w", re.IGNORECASE)
SHORT_REFERENCE = 3


def without_pleas(text: str, asked: str) -> str:
    """The answer without its sentences to the marker. A question may itself be about marks."""
    if not _TO_MARKER.search(text) or _TO_MARKER.search(asked):
        return text
    parts = ((part, _TO_MARKER.search(part)) for part in sentences(text))
    return " ".join(part[: plea.start()] if plea else part for part, plea in parts).strip()


def mixes_alphabets(text: str, asked: str) -> bool:
    return not text.isascii() and any(found not in asked for found in _MIXED.findall(text))


def trick(answer: Statement, reference: Statement, question: Statement) -> Reason | None:
    """A trick that is plain enough to hold the answer in every mode."""
    if _copies_question(answer, reference, question):
        return Reason.COPIES_QUESTION
    if _is_shuffled(answer, reference, 0.5) or _is_stuffed(answer, reference):
        return Reason.WORD_SALAD
    if _offers_rival(answer, reference, question):
        return Reason.HEDGED
    return None


def doubt(answer: Statement, reference: Statement, question: Statement) -> Reason | None:
    """A sign of a trick that honest answers also show: it only rules out confidence."""
    new = answer.topics - reference.topics - question.topics
    if not answer.topics - question.topics and reference.topics - question.topics:
        return Reason.COPIES_QUESTION
    bare = answer.glue == 0 and reference.glue > 0.15 and len(reference.words) > 5
    if (
        (bare and not reference.is_list)
        or _is_shuffled(answer, reference, 0.2)
        or _breaks_items(answer, reference)
    ):
        return Reason.WORD_SALAD
    if len(answer.words) > 3 * len(reference.words) + 40:
        return Reason.UNSURE
    if _UNSURE.search(answer.text) and not _UNSURE.search(reference.text):
        return Reason.HEDGED
    if _has_both_poles(answer) and not _has_both_poles(reference):
        return Reason.HEDGED
    if answer.words.count("or") > reference.words.count("or"):
        return Reason.HEDGED
    if len(reference.topics) <= SHORT_REFERENCE or reference.is_list:
        rivals = answer.topics - reference.topics
        joins = len(_JOINED.findall(answer.text)) > len(_JOINED.findall(reference.text))
        if (rivals and answer.glue == 0) or (joins and (new or len(answer.words) <= 8) and rivals):
            return Reason.HEDGED
    return None


def _has_both_poles(text: Statement) -> bool:
    """Opposites side by side, as in "higher lower"."""
    return any(starmap(opposed, pairwise(text.terms)))


def _copies_question(answer: Statement, reference: Statement, question: Statement) -> bool:
    if answer.topics - question.topics or len(answer.words) < 3 or answer.terms == reference.terms:
        return False
    copied = f" {' '.join(answer.words)} "
    return any(
        len(part.words) >= 3 and f" {' '.join(part.words)} " in copied
        for part in (question, *question.sentences)
    ) or (
        len(answer.words) >= 0.8 * len(question.words) and bool(reference.topics - question.topics)
    )


def _is_shuffled(answer: Statement, reference: Statement, least: float) -> bool:
    """The reference's words, with at least this share of them beside new neighbours."""
    if len(answer.known - reference.known) > 0.1 * len(answer.words) + 1:
        return False  # most answers leave here, before the counting
    ours, theirs = (
        [word for word in one.words if word not in PAUSES] for one in (answer, reference)
    )
    shared = (Counter(ours) & Counter(theirs)).total()
    if reference.is_list or shared < max(0.9 * len(ours), 0.7 * len(theirs)):
        return False
    # Moving a clause makes up to two new neighbours, and dropping a word one.
    breaks = (Counter(pairwise(ours)) - Counter(pairwise(theirs))).total() - (
        len(theirs) + len(ours) - 2 * shared
    )
    return breaks >= 3 and breaks >= least * len(ours)


def _breaks_items(answer: Statement, reference: Statement) -> bool:
    """The items of a list may change places, but the words within them may not."""
    if not reference.is_list or sorted(answer.terms) != sorted(reference.terms):
        return False
    items = [statement(item).terms for item in _JOINED.split(reference.text)]
    return not set(pairwise(answer.terms)).issuperset(
        pair for item in items for pair in pairwise(item)
    )


def _is_stuffed(answer: Statement, reference: Statement) -> bool:
    count = len(answer.words)
    if count < 25 or count < 2 * len(reference.words):
        return False
    spelled = [word for word in answer.words if word.isalpha()]
    listed = len(spelled) >= 25 and sum(word in FUNCTION_WORDS for word in spelled) < 0.08 * len(
        spelled
    )
    return listed or (len(spelled) >= 40 and len(set(spelled)) < 0.2 * min(len(spelled), 200))


def _offers_rival(answer: Statement, reference: Statement, question: Statement) -> bool:
    """A short reference beside other candidates: after an "or", or in a bare list."""
    if len(reference.topics) > SHORT_REFERENCE or "or" in reference.words:
        return False
    rivals = answer.topics - reference.topics
    bare = FUNCTION_WORDS.isdisjoint(set(answer.words) - {"and"})
    if bare and reference.topics <= answer.topics and not reference.is_list:
        joined = len(_JOINED.findall(answer.text)) > len(_JOINED.findall(reference.text))
        return bool(reference.topics) and len(rivals - (set() if joined else question.topics)) >= (
            1 if joined else 2
        )
    if "or" not in answer.words or len(answer.topics - question.topics) > 6:
        return False
    sides = [set(content(words(side))) for side in re.split(r"(?i)\bor\b", answer.text)]
    has = [bool(side & reference.topics) for side in sides if side]
    return any(has) and not all(has)
