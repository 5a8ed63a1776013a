"""Openings that quote one side of a link and ask for the other: a reason, an aim or a result."""

import re
from collections.abc import Iterator
from dataclasses import replace

from worker.questions.claims import is_clause
from worker.questions.openings import Opening
from worker.questions.prompts import Bloom

LEAST_SCORE = -2.5
_PART = "[^;:—]+"
_BECAUSE = "because|due to|owing to|as a result of"
_IN_ORDER = "in order to|in (?:an|the) (?:effort|attempt) to|so as to|in (?:the )?hopes? of"
_REASON = re.compile(
    rf"(?P<fact>{_PART}?),? (?P<why>(?:{_BECAUSE}) {_PART})\."
    rf"|(?P<first>(?i:{_BECAUSE}|fearing|fearful|concerned|convinced|frustrated|angered) "
    r"[^,;:—]+), (?P<then>[^,;:—]+)\."
)
_AIM = re.compile(
    rf"(?P<fact>{_PART}?),? (?P<why>(?:{_IN_ORDER}|with the (?:goal|aim) of) {_PART})\."
    rf"|(?P<first>(?i:{_IN_ORDER}|(?:hoping|seeking|determined) to|to) [^,;:—]+), "
    rf"(?P<then>{_PART})\."
)
_RESULT = re.compile(
    rf"(?P<fact>{_PART}?), (?P<result>(?:which (?:in turn )?(?:led|leads|resulted|results"
    r"|caused|causes|allowed|allows|made|makes|forced|forces|reduced|reduces|increased|increases)"
    r"|(?:thus|thereby) \w+ing|leading to|resulting in|causing|allowing|making|forcing|prompting"
    rf"|enabling|triggering|sparking) {_PART})\."
)
_CONDITION = re.compile(
    rf"(?:If|When|Whenever) (?P<case>[^,;:—]+), (?:then )?(?P<outcome>{_PART})\."
)
_UNSETTLED = re.compile(
    r"(?i)\b(?:he|she|it|they|them|his|her|we|our|us|I|that is|partly|perhaps|in part"
    r"|not only|simply|also|however|too|latter|even|further|one (?:final|possible)|seem"
    r"|important|useful|interesting|so|both|same|other|others|instead|still|then)\b"
)
# "The law", "the group": which one was said before.
_UNNAMED = re.compile(
    r"(?:^|, )[Tt]he [a-z]+ (?:\w+ly )?(?:\w+ed|was|were|had|would|can|cannot|will)\b|\bthe [a-z]+$"
)
_NAMES_IT = re.compile(r"\b(?:called|known as|said to|referred to|termed|we (?:call|say))\b")
_NO_AIM = re.compile(
    r"(?i)^(?:in order )?to (?:be|see|say|put|understand|illustrate|summarize|sum|review"
    r"|begin|make matters|the|an?|some|many|most|his|her|their|this|that|those|date"
    r"|(?-i:[A-Z]\w+))\b"
)


def links(base: Opening) -> Iterator[Opening]:
    """`base` has the sentence as its claim."""
    for read in (_reasons, _outcomes, _aims, _results):
        if found := list(read(base, base.claim.statement)):
            yield from found
            return


def _reasons(base: Opening, text: str) -> Iterator[Opening]:
    found = _REASON.fullmatch(text)
    if not found:
        return
    fact, why = found["fact"] or found["then"], found["why"] or found["first"]
    cut_off = re.search(r"(?:ly|\b(?:is|are|was|were|be|that|part))$", fact) or re.match(
        r"(?!because (?!of))[^,]*,", why
    )
    compares = "than" not in fact and re.search(r"\b(?:more|less) \w+$", fact)
    if not cut_off and not compares and _is_fair(base, fact, why):
        asked = replace(base, quote=fact, answer=why, merit=0.5)
        yield asked
        yield replace(asked, level=Bloom.ANALYZE, merit=0.8)
        if not _has_past_verb(base):  # history cannot be put to a test
            yield from _to_judge(base, "explanation", Bloom.CREATE)
        yield from _to_judge(base, "explanation", Bloom.EVALUATE)


def _aims(base: Opening, text: str) -> Iterator[Opening]:
    found = _AIM.fullmatch(text)
    if not found:
        return
    fact, why = found["fact"] or found["then"], found["why"] or found["first"]
    is_aim = not _NO_AIM.search(why) and not re.search(r"\b(?:not|must|had to|hoped|goal)\b", fact)
    if is_aim and _has_past_verb(base) and _is_fair(base, fact, why):
        yield replace(base, suits="aim", quote=fact, answer=why)
        yield from _to_judge(base, "means", Bloom.EVALUATE, Bloom.CREATE)


def _results(base: Opening, text: str) -> Iterator[Opening]:
    found = _RESULT.fullmatch(text)
    if found and _is_fair(base, found["fact"], found["result"]) and "," not in found["result"][:30]:
        suits = "consequence" if _has_past_verb(base) else "outcome"
        result = re.sub("^which", "This", found["result"])
        yield replace(base, level=Bloom.ANALYZE, suits=suits, quote=found["fact"], answer=result)


def _outcomes(base: Opening, text: str) -> Iterator[Opening]:
    found = _CONDITION.fullmatch(text)
    is_term = base.concept.phrase.score >= LEAST_SCORE  # else it is mostly a worked example
    if not found or not is_term or _has_past_verb(base) or _NAMES_IT.search(text):
        return
    case, outcome = found["case"], found["outcome"]
    is_list = re.match(r"(?:\S+ ){0,3}\S*,|(?:and|or|as|which|for|such|like)\b", outcome)
    if (
        len(case.split()) >= 6
        and 6 <= len(outcome.split()) <= 25
        and not is_list
        and not re.search(r"^you |, (?:and|but) if ", f"{case} {outcome}")
        and _is_about(base, case)
    ):
        yield replace(
            base, level=Bloom.APPLY, suits="condition", quote=case, answer=outcome, merit=0.5
        )


def _to_judge(base: Opening, suits: str, *levels: Bloom) -> Iterator[Opening]:
    text = base.claim.statement
    for level in levels:
        yield replace(base, level=level, suits=suits, quote=text, answer=text, merit=-0.5)


def _has_past_verb(base: Opening) -> bool:
    return "VBD" in base.claim.mention.sentence.tags


def _is_fair(base: Opening, fact: str, answer: str) -> bool:
    """The quoted side is a whole statement, and the other is enough to mark by."""
    sentence = base.claim.mention.sentence
    tags = sentence.tags_at(sentence.text.find(fact[:20]), len(fact))
    is_whole = is_clause(" ".join(tags)) and not re.match(
        r"(?i)(?:when|if|while|although|though|as|after|once|since)\b[^,]*$", fact
    )
    long_enough = len(fact.split()) >= 7 and len(answer.split()) >= 7
    plain = fact.count(",") <= 1 and not _NAMES_IT.search(fact)
    return is_whole and long_enough and plain and _is_about(base, fact)


def _is_about(base: Opening, quote: str) -> bool:
    """It names the phrase, and leans on nothing that came before."""
    leans = _UNSETTLED.search(quote) or _UNNAMED.search(quote)
    return base.claim.mention.text in quote and not leans
