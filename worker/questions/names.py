"""Proper names that narrative prose is about. The tagger, trained on terms, underrates them."""

import re
from itertools import islice

from worker.questions.phrases import Mention, Phrase

_MEASURES = """Act Amendment Treaty Law Plan Doctrine Compromise Proclamation Agreement Accord Bill
    Tariff Ordinance Resolution Pact Code Proviso Program Charter Decree Edict Declaration Corollary
    Compact Commission Corporation Authority Agency Board Bureau Corps""".split()
_OTHERS = """Association League Alliance Society Company Committee Congress Party Movement Deal War
    Battle Rebellion Revolt Revolution Massacre Crisis Affair Riot Strike Raid Trial Campaign
    Offensive Purchase Conference Convention Project Depression Panic Scare Rush Migration Awakening
    Renaissance Reformation Crusade Exchange Canal Railroad Trail System Policy""".split()
_NAME = re.compile(r"(?:[A-Z][\w'.-]+ )+(?P<head>[A-Z]\w+)|(?P<first>[A-Z]\w+) of(?: [A-Z]\w+)+")
_FULL_NAME = re.compile(r"[A-Z][a-z]+ (?:[A-Z]\. |[A-Z][a-z]+ )?(?P<surname>(?:Mc)?[A-Z][a-z]+)")
_TITLE = re.compile(
    r"(?:President|General|Senator|Governor|Justice|Secretary|\w+ (?:Americans?|Court|Speaker))\b"
)
_PERSONAL = frozenset("he she his her him who".split())
LEAST_TOLD, WITHIN = 2, 12  # of the next sentences must name a person, who is else only passing


def is_landmark(mention: Mention) -> bool:
    """A law, a treaty, a body or an event."""
    return is_measure(mention) or _head(mention) in _OTHERS


def is_measure(mention: Mention) -> bool:
    """A landmark that is known for doing one thing. A president's administration is not."""
    head = _head(mention)
    return head in _MEASURES or (head == "Administration" and mention.text.count(" ") > 1)


def _head(mention: Mention) -> str:
    words = mention.sentence.words
    if words[: mention.start][-1:] not in (["the"], ["The"]):
        return ""
    name = _NAME.fullmatch(mention.text)
    if not name or "".join(words[mention.end : mention.end + 1]).istitle():
        return ""
    head: str = name["head"] or name["first"]
    return head if head.endswith(("ss", "is", "ps")) else head.removesuffix("s")


def is_person(phrase: Phrase) -> bool:
    """Named in full, and then told of by surname and by "he" or "she"."""
    mention = phrase.mentions[0]
    name, sentence = _FULL_NAME.fullmatch(mention.text), mention.sentence
    if (
        not name
        or _TITLE.match(mention.text)
        or re.search(rf"[A-Z]\w+ of {name[0]}", sentence.text)
    ):
        return False
    around = ["", *sentence.tags, ""][mention.start], [*sentence.tags, ""][mention.end]
    if around[0] in ("DT", "PRP$", ".") or any(tag.startswith("NNP") for tag in around):
        return False
    alone = re.compile(rf"(?<!\b[Tt]he )(?<!{name[0].split()[0]} )\b{name['surname']}\b(?! [A-Z])")
    told = [one for one in islice(sentence.later(), WITHIN) if alone.search(one.text)]
    return len(told) >= LEAST_TOLD and any(_PERSONAL.intersection(one.words) for one in told)
