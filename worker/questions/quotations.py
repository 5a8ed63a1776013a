"""Openings that quote part of a sentence and ask for the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from worker.questions import patterns
from worker.questions.claims import Claim, reads_alone, statement_of
from worker.questions.concepts import Concept
from worker.questions.links import LEAST_SCORE, links
from worker.questions.names import is_landmark, is_person
from worker.questions.openings import Opening, gives_away
from worker.questions.phrases import INTRODUCED, Mention, Phrase
from worker.questions.prompts import Bloom

RECURS = 4  # mentions, which make a phrase a subject of the text, though it is no term


def quotations(phrases: Sequence[Phrase], concepts: Sequence[Concept]) -> Iterator[Opening]:
    """From ranked phrases. Each sentence is quoted once, for the best phrase in it."""
    defined = [(one.phrase, one.definition) for one in concepts if one.definition]
    has_definition = {phrase for phrase, claim in defined if claim.kind != "account"}
    taken = {claim.mention.sentence for _, claim in defined if claim.kind != "account"}
    for phrase in filter(_is_worth_asking, phrases):
        concept = Concept(phrase, {})
        for mention in phrase.mentions:
            text = statement_of(mention.sentence)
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
            found = list(links(base))
            if not found and phrase not in has_definition:
                found = list(_gaps(base, text, mention))
            taken |= {mention.sentence} if found else set()
            yield from found


def _is_worth_asking(phrase: Phrase) -> bool:
    recurs = len(phrase.mentions) >= RECURS and phrase.score >= LEAST_SCORE - 2
    return (
        phrase.score >= LEAST_SCORE
        or recurs
        or any(map(is_landmark, phrase.mentions))
        or is_person(phrase)
    )


def _gaps(base: Opening, text: str, mention: Mention) -> Iterator[Opening]:
    """Only where the rest of the sentence describes the phrase: else many would fit."""
    phrase, (before, found, after) = base.concept.phrase, text.partition(mention.text)
    is_full = found and len(text.split()) >= 16 and text.endswith((".", '."'))
    if not is_full or gives_away(f"{before} {after}", base.concept):
        return
    described = re.match(r", (?:an?|the|who(?! (?:had|would))) ", after) and len(before.split()) < 6
    tells = re.match(r", which (?!was|were|is|had|has)\w+ed ", after) and len(after.split()) > 12
    quote = re.sub(r"(?i)\ban? $", "a(n) ", before) + f"_____{after}"
    gap = replace(base, level=Bloom.REMEMBER, suits="gap", quote=quote, merit=-1)
    if described and mention is phrase.mentions[0] and is_person(phrase):
        yield replace(gap, suits="person")
    elif (is_landmark(mention) and (described or tells)) or _introduces(
        phrase, mention, before, after
    ):
        yield gap


def _introduces(phrase: Phrase, mention: Mention, before: str, after: str) -> bool:
    sure = mention.chances[INTRODUCED] >= 0.4 and phrase.score > -2 and ":" not in before
    named = re.search(r"(?:called|known as|refer\w* to (?:it )?as) \W?(?:the |an? )?\W?$", before)
    glossed = re.match(r"—|, (?:or |an? |the |which |in which |where )", after)
    opens = patterns.SUBJECT.fullmatch(before) and phrase.score > -0.5
    return sure and bool(named or glossed or opens)
