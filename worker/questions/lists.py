"""Openings from a list whose title says what it holds, as slides and handouts have them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from worker.questions.blocks import Role
from worker.questions.claims import Claim, stands_alone
from worker.questions.concepts import Concept
from worker.questions.openings import LEVELS, Opening
from worker.questions.phrases import Mention, Phrase
from worker.questions.sentences import Sentence

MOST_ITEMS = 8
ANY_ONE = "Any one of:"
_NOUNS = {
    "advantage": "advantages|benefits|strengths|pros",
    "drawback": "disadvantages|drawbacks|weaknesses|limitations|cons|problems",
    "example": "examples",
    "cause": "causes",
    "effect": "effects|consequences",
    "purpose": "functions|purposes|goals|aims",
    "types": "types|kinds|forms|categories",
    "steps": "steps|stages|phases",
    "parts": "parts|components|elements",
}
_ONE_IS_ENOUGH = ("advantage", "drawback", "example", "cause", "effect")
_NAMED_ONLY = ("types", "steps", "parts")
_HOW_MANY = r"(?:there are |the |some )?(?:two |three |four |five |six |\d )?(?:main |key |basic )?"
_ARTICLE = "(?:the |an? )?"
# The phrase stands as @.
_TITLES = {
    kind: re.compile(
        rf"(?i){_HOW_MANY}(?:{nouns}) (?:of|in|with) (?:using )?{_ARTICLE}@(?: are| include)?:?"
        rf"|{_ARTICLE}@(?::| [-–—]) (?:{nouns}):?"
        + (rf"|why (?:you should )?(?:use|need) {_ARTICLE}@[?:]?" if kind == "advantage" else "")
    )
    for kind, nouns in _NOUNS.items()
}
_AFTER_NAME = re.compile(r": | [-–—] | \(")


def lists(phrases: Sequence[Phrase]) -> Iterator[Opening]:
    for phrase in phrases:
        claims = (_listing(phrase, mention) for mention in phrase.mentions if mention.whole)
        for claim in {claim.kind: claim for claim in claims if claim}.values():
            for level in LEVELS[claim.kind]:
                yield Opening(level, claim.kind, Concept(phrase, {}), claim, merit=3)


def _listing(phrase: Phrase, mention: Mention) -> Claim | None:
    title = mention.sentence
    if not title.following or title.following.block.role is not Role.ITEM:
        return None
    form = title.text.replace(mention.text, "@", 1)
    kind = next((kind for kind, pattern in _TITLES.items() if pattern.fullmatch(form)), None)
    items = _items(title) if kind else []
    points = [item.text.rstrip(".;,") for item in items]
    if not kind or not 2 <= len(points) <= MOST_ITEMS or not all(map(stands_alone, points)):
        return None
    if kind in _NAMED_ONLY:
        points = [_AFTER_NAME.split(point)[0] for point in points]
    lines = [ANY_ONE] * (kind in _ONE_IS_ENOUGH) + [f"- {point}" for point in points]
    return Claim(kind, phrase, mention, "\n".join(lines), neighbour=items[-1], points=len(points))


def _items(title: Sentence) -> list[Sentence]:
    """The first sentence of each item, without the items under it."""
    least = title.block.depth + 1 if title.block.role is Role.ITEM else 0

    def is_listed(one: Sentence) -> bool:
        block = one.block
        return block.role is Role.ITEM and block.depth >= least and block.page == title.block.page

    below = list(takewhile(is_listed, title.later()))
    return [one for one in below if not one.start and one.block.depth == below[0].block.depth]
