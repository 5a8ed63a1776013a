"""What one sentence says of a phrase: a definition, a purpose, a cause and so on."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from worker.questions import patterns
from worker.questions.blocks import Role
from worker.questions.names import is_measure
from worker.questions.phrases import INTRODUCED, Mention, Phrase
from worker.questions.sentences import Sentence


@dataclass(frozen=True)
class Claim:
    kind: str  # "account" if the sentence introduces the phrase in no known pattern
    phrase: Phrase
    mention: Mention
    statement: str  # the sentence, less its opening and its citations
    description: str = ""  # what it says, without the phrase; empty if that cannot stand alone
    alias: str | None = None
    neighbour: Sentence | None = None  # another sentence that the statement takes in
    points: int = 0  # if the statement is a list

    @property
    def strength(self) -> float:
        return _strength(self.mention)

    @property
    def article(self) -> str:
        before = [word.lower() for word in self.mention.sentence.words[: self.mention.start]]
        last = next((word for word in reversed(before[-2:]) if word != '"'), "")
        return last if last in ("a", "an", "the") else ""


@dataclass(frozen=True)
class Place:
    phrase: Phrase
    mention: Mention
    before: str
    after: str
    rest: str  # what is after, less any second name
    alias: str | None

    def claim(
        self, kind: str, statement: str, description: str = "", neighbour: Sentence | None = None
    ) -> Claim:
        return Claim(kind, self.phrase, self.mention, statement, description, self.alias, neighbour)

    @property
    def whole(self) -> str:
        return patterns.OPENING.sub("", self.before, 1) + self.mention.text + self.after

    @property
    def strength(self) -> float:
        return _strength(self.mention)


def _strength(mention: Mention) -> float:
    """The tagger learned from prose, and underrates the terse lines of a slide."""
    terse = mention.sentence.block.role is not Role.PARAGRAPH and mention.start <= 3
    return max(
        mention.chances[INTRODUCED] + 0.06 * terse * mention.whole, 0.4 * is_measure(mention)
    )


def statement_of(sentence: Sentence) -> str:
    """Its text, less its opening and its citations."""
    return patterns.OPENING.sub("", patterns.CITATION.sub("", sentence.text), 1)


def stands_alone(text: str) -> bool:
    paired = text.count("(") == text.count(")") and text.count('"') % 2 == 0
    return paired and not patterns.POINTS_ELSEWHERE.search(text)


def tags_of(mention: Mention, said: str) -> str:
    """The parts of speech of something said after the mention."""
    sentence = mention.sentence
    at = sentence.text.find(said[:12], sentence.spans[mention.end - 1][1])
    return "".join(f"{tag} " for tag in sentence.tags_at(at, len(said))) if at >= 0 else ""


def is_noun_phrase(mention: Mention, said: str) -> bool:
    """A layer of ... defines; found in ... and an important ... do not."""
    narrowed = re.search(r"\b(?:that|in which|where)\b", said[:70]) and _strength(mention) > 0.4
    if patterns.JUDGES.match(said) and not narrowed:
        return False
    quantified = said.lower().startswith(("no ", "all ", "both ", "some ", "something to"))
    return bool(patterns.NOUN_PHRASE.match(tags_of(mention, said))) and not quantified


def is_clause(tags: str) -> bool:
    return bool(re.search(r"\b(?:VB[ZPD]|MD)\b", re.split(r"\b(?:W(?:DT|P|RB)|PRP)\b", tags)[0]))


def in_past_tense(tags: Collection[str]) -> bool:
    return "VBD" in tags and "VBZ" not in tags and "VBP" not in tags


def reads_alone(text: str) -> bool:
    return stands_alone(text) and not patterns.LEANS_BACK.match(patterns.OPENING.sub("", text, 1))
