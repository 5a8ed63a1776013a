"""Everything that could be asked about the material, before any wording is chosen."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from worker.grading.words import content, words
from worker.questions.claims import Claim, stands_alone
from worker.questions.concepts import (
    DEFINING,
    Concept,
    are_distinct,
    are_siblings,
    as_used,
    mentions,
)
from worker.questions.names import is_landmark
from worker.questions.patterns import LEANS_BACK
from worker.questions.prompts import Bloom
from worker.questions.sentences import Sentence

LONGEST_PASSAGE = 3000
NEARBY = 12  # concepts, in the material's order
LEVELS = {
    "event": (Bloom.APPLY, Bloom.CREATE),
    "method": (Bloom.APPLY, Bloom.EVALUATE, Bloom.CREATE),
    "theory": (Bloom.APPLY, Bloom.EVALUATE, Bloom.CREATE),
    "purpose": (Bloom.UNDERSTAND,),
    "function": (Bloom.UNDERSTAND, Bloom.APPLY, Bloom.EVALUATE),
    "cause": (Bloom.UNDERSTAND,),
    "effect": (Bloom.UNDERSTAND,),
    "example": (Bloom.UNDERSTAND,),
    "advantage": (Bloom.UNDERSTAND, Bloom.EVALUATE),
    "drawback": (Bloom.UNDERSTAND, Bloom.EVALUATE, Bloom.CREATE),
    "parts": (Bloom.REMEMBER,),
    "types": (Bloom.REMEMBER,),
    "steps": (Bloom.REMEMBER,),
}
_CASE = re.compile(
    r"For (?:example|instance), (?=(?:if|when|an?|you|people|suppose|imagine|someone|many|some)\b)"
)


@dataclass(frozen=True)
class Opening:
    level: Bloom
    suits: str
    concept: Concept
    claim: Claim
    merit: float = 0  # beside its concept's own
    other: Claim | None = None  # the second of a pair
    quote: str = ""  # follows the question
    sentence: Sentence | None = None  # that the quote comes from, if not the claim's
    rivals: tuple[Concept, ...] = ()
    answer: str = ""  # to a quote; if there is none, the phrase is asked for

    @property
    def sentences(self) -> list[Sentence]:
        claims = filter(None, (self.claim, self.other))
        found = [one for claim in claims for one in (claim.neighbour, claim.mention.sentence)]
        return sorted(
            filter(None, [*found, self.sentence]), key=lambda one: (one.number, one.start)
        )


def passage(sentences: Sequence[Sentence]) -> str:
    """The unbroken stretch from the first to the last."""
    first, last = sentences[0], sentences[-1]
    texts = [block.text for block in first.document.blocks[first.number : last.number + 1]]
    texts[-1] = texts[-1][: last.end]
    return "\n\n".join(texts)[first.start :]


def openings(concepts: Sequence[Concept], sentences: Sequence[Sentence]) -> Iterator[Opening]:
    places = {sentence: place for place, sentence in enumerate(sentences)}
    defined = [(concept, claim) for concept in concepts if (claim := concept.definition)]
    defined.sort(key=lambda pair: places[pair[1].mention.sentence])
    for at, (concept, claim) in enumerate(defined):
        near = [
            other
            for other, _ in defined[max(0, at - NEARBY) : at + NEARBY + 1]
            if other is not concept
        ]
        yield from _of_definition(concept, claim)
        yield from _asking_for_the_phrase(concept, claim, near)
        yield from _of_pairs(concept, claim, [other for other, _ in defined[at + 1 : at + NEARBY]])
    for concept in concepts:
        for kind, claim in concept.claims.items():
            if kind not in DEFINING and concept.phrase.score > -1.5:
                suits = "purpose" if kind == "function" else kind
                yield from (Opening(level, suits, concept, claim, 0.5) for level in LEVELS[kind])


def _of_definition(concept: Concept, claim: Claim) -> Iterator[Opening]:
    plain = Opening(Bloom.REMEMBER, "definition", concept, claim)
    if concept.is_past:
        asked = "deed" if claim.kind == "deed" else "past"
        yield from (
            replace(plain, level=one, suits=asked) for one in (Bloom.REMEMBER, Bloom.UNDERSTAND)
        )
        levels = [Bloom.EVALUATE, Bloom.CREATE] + [Bloom.APPLY] * is_landmark(claim.mention)
        yield from (replace(plain, level=level, suits="past") for level in levels)
        return
    yield plain
    happens = claim.kind == "event" and not as_used(claim)[1]
    yield replace(plain, level=Bloom.UNDERSTAND, suits="event" if happens else "definition")
    if claim.kind == "account" and concept.phrase.score < 0.5:
        return
    yield replace(plain, level=Bloom.EVALUATE, merit=-2)
    if concept.is_name:
        return
    yield replace(plain, level=Bloom.CREATE, merit=-1.5)
    name, plural = as_used(claim)
    if claim.article != "the" and claim.kind == "definition" and not plural:
        countable = name.startswith(("a ", "an "))
        yield replace(plain, level=Bloom.APPLY, merit=-0.5 if countable else -1.5)
    if len(content(words(claim.description))) >= 9:
        yield replace(plain, level=Bloom.ANALYZE, merit=-2.5)
    if concept.nature:
        yield from (
            replace(plain, level=level, suits=concept.nature) for level in LEVELS[concept.nature]
        )


def _asking_for_the_phrase(
    concept: Concept, claim: Claim, near: list[Concept]
) -> Iterator[Opening]:
    rivals = _rivals(concept, near)
    said = claim.description.rstrip(".")
    if (
        len(said.split()) >= 6
        and concept.phrase.score > -1.2
        and '"' not in said
        and not gives_away(said, concept)
        and not re.search(r"\b(?:it|they)\b", said[:25])
    ):
        yield Opening(Bloom.REMEMBER, "naming", concept, claim, 0.3, quote=said, rivals=rivals)
    sentence = claim.mention.sentence.following
    if (
        sentence
        and not concept.is_name
        and (case := _case(sentence))
        and not gives_away(case, concept)
    ):
        yield Opening(Bloom.APPLY, "case", concept, claim, 1, None, case, sentence, rivals)


def _case(sentence: Sentence) -> str | None:
    """An example that follows a definition in its paragraph, and is told in one sentence."""
    opening, after = _CASE.match(sentence.text), sentence.following
    if (
        not opening
        or not sentence.start
        or (after and after.start and LEANS_BACK.match(after.text))
    ):
        return None
    case = sentence.text[opening.end() :].rstrip(".")
    return case if len(case.split()) >= 10 and stands_alone(case) else None


def gives_away(text: str, concept: Concept) -> bool:
    """A shared last word is fair: "the memory of facts" for "semantic memory"."""
    names = content(words(concept.phrase.key))
    telling = {name[:6] for name in names[:-1] or names}
    short = concept.phrase.abbreviation
    return bool(telling & {word[:6] for word in content(words(text))} or (short and short in text))


def _rivals(concept: Concept, near: list[Concept]) -> tuple[Concept, ...]:
    """Wrong options: concepts that the material defines otherwise, the most alike first."""

    def is_wrong(other: Concept) -> bool:
        said = [one.definition.statement for one in (concept, other) if one.definition]
        linked = mentions(said[0], other.phrase) or mentions(said[1], concept.phrase)
        # A phrase that the material uses all the time is likely to cover the others.
        broad = len(other.phrase.mentions) > max(20, 4 * len(concept.phrase.mentions))
        return (
            are_distinct(concept, other) and not linked and not broad and other.phrase.score > -1.5
        )

    def likeness(other: Concept) -> tuple[bool, bool, bool]:
        headings = {
            one.definition.mention.sentence.heading for one in (concept, other) if one.definition
        }
        return are_siblings(concept, other), len(headings) == 1, other.nature == concept.nature

    best = sorted(filter(is_wrong, near), key=likeness, reverse=True)[:3]
    apart = all(are_distinct(*pair) for pair in combinations(best, 2))
    return tuple(best) if len(best) == 3 and apart else ()


def _of_pairs(concept: Concept, claim: Claim, later: list[Concept]) -> Iterator[Opening]:
    for other in later:
        second = other.definition
        if not second or second.mention.sentence.document is not claim.mention.sentence.document:
            continue
        pair = Opening(
            Bloom.ANALYZE, "contrast", concept, claim, 1 + min(other.phrase.score, 0), second
        )
        if len(passage(pair.sentences)) > LONGEST_PASSAGE:
            break
        if are_siblings(concept, other):
            yield pair
            if not concept.is_name and not other.is_name:
                yield from (
                    replace(pair, level=level, merit=pair.merit - 1)
                    for level in (Bloom.EVALUATE, Bloom.CREATE)
                )
        elif are_distinct(concept, other) and mentions(second.description, concept.phrase):
            yield Opening(
                Bloom.ANALYZE, "relation", other, second, min(concept.phrase.score, 0) - 0.5, claim
            )
