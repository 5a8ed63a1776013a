"""Openings that quote part of a sentence and ask for the rest: a reason, an outcome or a term."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from worker.questions import patterns
from worker.questions.claims import Claim, reads_alone
from worker.questions.concepts import Concept
from worker.questions.openings import Opening, gives_away
from worker.questions.phrases import INTRODUCED, Mention, Phrase
from worker.questions.prompts import Bloom

LEAST_SCORE = -2.5
_REASON = re.compile(
    r"(?P<fact>[^;:—]+?),? (?P<why>because [^;:—]+)\.|(?P<first>Because [^,;:—]+), "
    r"(?P<then>[^,;:—]+)\."
)
_CONDITION = re.compile(
    r"(?:If|When|Whenever) (?P<case>[^,;:—]+), (?:then )?(?P<outcome>[^;:—]+)\."
)
_UNSETTLED = re.compile(
    r"(?i)\b(?:he|she|it|they|them|his|her|we|our|us|I|that is|partly|perhaps|in part"
    r"|not only|simply|also"
    r"|important|useful|interesting|so|too|both|same|other|others|instead|still|then)\b"
)
_NAMES_IT = re.compile(r"\b(?:called|known as|said to|referred to|termed|we (?:call|say))\b")


def quotations(phrases: Sequence[Phrase], concepts: Sequence[Concept]) -> Iterator[Opening]:
    """From ranked phrases. Each sentence is quoted once, for the best phrase in it."""
    defined = [(one.phrase, one.definition) for one in concepts if one.definition]
    has_definition = {phrase for phrase, claim in defined if claim.kind != "account"}
    taken = {claim.mention.sentence for _, claim in defined if claim.kind != "account"}
    for phrase in (one for one in phrases if one.score >= LEAST_SCORE):
        concept = Concept(phrase, {})
        for mention in phrase.mentions:
            text = patterns.OPENING.sub("", patterns.CITATION.sub("", mention.sentence.text), 1)
            if (
                mention.sentence in taken
                or not mention.whole
                or len(text.split()) > 45
                or not reads_alone(text)
            ):
                continue
            base = Opening(
                Bloom.UNDERSTAND, "reason", concept, Claim("quotation", phrase, mention, text)
            )
            found = [*_reasons(base, text), *_outcomes(base, text)]
            if not found and phrase not in has_definition:
                found = list(_gaps(base, text, mention))
            taken |= {mention.sentence} if found else set()
            yield from found


def _reasons(base: Opening, text: str) -> Iterator[Opening]:
    found = _REASON.fullmatch(text)
    if not found:
        return
    fact, why = found["fact"] or found["then"], found["why"] or found["first"]
    is_whole = not re.search(r"ly$", fact) and not re.match(r"because of [^,]*,", why)
    long_enough = is_whole and len(fact.split()) >= 7 and len(why.split()) >= 7
    if (
        long_enough
        and _is_about(base, fact)
        and fact.count(",") <= 1
        and not _NAMES_IT.search(fact)
    ):
        asked = replace(base, quote=fact, answer=why, merit=0.5)
        yield asked
        yield replace(asked, level=Bloom.ANALYZE, merit=0.8)
        for level in (Bloom.EVALUATE, Bloom.CREATE):
            yield replace(
                base, level=level, suits="explanation", quote=text, answer=text, merit=-0.5
            )


def _outcomes(base: Opening, text: str) -> Iterator[Opening]:
    found = _CONDITION.fullmatch(text)
    if not found or "VBD" in base.claim.mention.sentence.tags or _NAMES_IT.search(text):
        return
    case, outcome = found["case"], found["outcome"]
    is_list = re.match(r"(?:\S+ ){0,3}\S*,|(?:and|or|as|which|for|such|like)\b", outcome)
    if (
        len(case.split()) >= 6
        and 6 <= len(outcome.split()) <= 25
        and not is_list
        and _is_about(base, case)
    ):
        yield replace(
            base, level=Bloom.APPLY, suits="condition", quote=case, answer=outcome, merit=0.5
        )


def _is_about(base: Opening, quote: str) -> bool:
    """It names the phrase, and leans on nothing that came before."""
    return base.claim.mention.text in quote and not _UNSETTLED.search(quote)


def _gaps(base: Opening, text: str, mention: Mention) -> Iterator[Opening]:
    before, found, after = text.partition(mention.text)
    sure = mention.chances[INTRODUCED] >= 0.4 and base.concept.phrase.score > -2
    named = re.search(r"(?:called|known as|refer\w* to (?:it )?as) \W?(?:the |an? )?\W?$", before)
    glossed = re.match(r"—|, (?:or |an? |the |which |in which |where )", after)
    opens = patterns.SUBJECT.fullmatch(before) and base.concept.phrase.score > -0.5
    sure = sure and bool(named or glossed or opens) and ":" not in before  # else many terms fit
    is_full = len(text.split()) >= 16 and text.endswith((".", '."'))
    if found and sure and is_full and not gives_away(f"{before} {after}", base.concept):
        quote = re.sub(r"(?i)\ban? $", "a(n) ", before) + f"_____{after}"
        yield replace(base, level=Bloom.REMEMBER, suits="gap", quote=quote, merit=-1)
