"""Key phrases with what the material says of them, and how they stand to each other."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from worker.grading.words import content, opposed, stem, words
from worker.questions.blocks import Role
from worker.questions.claims import Claim, in_past_tense
from worker.questions.names import is_measure
from worker.questions.phrases import Phrase, key_of, uncapitalised
from worker.questions.sentence_forms import claims_of
from worker.questions.sentences import Sentence

LEAST_SCORE = -3.2
DEFINING = ("definition", "event", "theory", "deed", "account")
_NATURES = {
    "method": "technique method strategy approach procedure tool testing algorithm device policy",
    "theory": "theory model hypothesis perspective philosophy doctrine",
    "event": "process phenomenon tendency effect act situation practice failure",
}
_ALIAS = re.compile(r"\((?:also|or) ([^()]*)\)")
_NOT_A_TOPIC = re.compile(
    r"(?i)\b(?:introduction|chapter|lesson|lecture|week|unit|overview|notes|exercise|part)\b"
)


@dataclass(frozen=True, eq=False)
class Concept:
    phrase: Phrase
    claims: dict[str, Claim]  # one of each kind, and only one that defines

    @cached_property
    def definition(self) -> Claim | None:
        return next((claim for kind, claim in self.claims.items() if kind in DEFINING), None)

    @cached_property
    def is_past(self) -> bool:
        if not (claim := self.definition):
            return False
        sentence = claim.mention.sentence
        verbs = [
            tag
            for tag, word in zip(sentence.tags, sentence.words, strict=True)
            if word in claim.statement
        ]
        return claim.kind == "deed" or in_past_tense(verbs)

    @cached_property
    def is_name(self) -> bool:
        """A proper name or a thing of the past: it has no examples, and cannot be applied."""
        return self.is_past or self.phrase.name.split()[-1].istitle()

    @cached_property
    def genus(self) -> str:
        """The "process" of "the process by which ..."."""
        said = self.definition.description if self.definition else ""
        head = re.split(
            r" (?:of|in|by|that|which|who|for|to|where|used|with|between|\w+ed)\b|[,.;(]", said
        )[0]
        return key_of(head.split()[-1]) if head.split() else ""

    @cached_property
    def nature(self) -> str | None:
        """Which of the narrower templates suit it."""
        if not self.definition or self.is_name:
            return None
        heads = (*self.phrase.key.split()[1:][-1:], self.genus)
        named = (
            kind for head in heads for kind, nouns in _NATURES.items() if head in nouns.split()
        )
        return next(named, self.definition.kind if self.definition.kind in _NATURES else None)


def concepts_of(phrases: Sequence[Phrase]) -> list[Concept]:
    """From ranked phrases. A sentence defines only the best phrase that it seems to."""
    concepts, used = [], set()
    for phrase in phrases:
        # A deck gives the ranking little to go on.
        on_slides = any(
            one.sentence.block.page and one.sentence.block.role is not Role.PARAGRAPH
            for one in phrase.mentions
        )
        if phrase.score < LEAST_SCORE - 1.5 * on_slides and not any(
            map(is_measure, phrase.mentions)
        ):
            continue
        claims = [
            c for c in claims_of(phrase) if c.mention.sentence not in used and not _is_person(c)
        ]
        best = {claim.kind: claim for claim in reversed(claims) if claim.kind not in DEFINING}
        if definition := _best_definition([claim for claim in claims if claim.kind in DEFINING]):
            best[definition.kind] = definition
        # But one sentence may define two phrases, in a clause each.
        used |= {
            c.mention.sentence
            for c in best.values()
            if len(c.statement) > 0.7 * len(c.mention.sentence.text)
        }
        if best:
            concepts.append(Concept(phrase, best))
    return concepts


def _best_definition(claims: list[Claim]) -> Claim | None:
    """A sentence of the form X is a ... defines X only where the tagger sees X introduced.

    Of several, the first is taken: later ones tend to be examples.
    """
    sure = [
        claim
        for claim in claims
        if claim.strength
        >= (0.04 if claim.phrase.score > -2 or claim.mention.sentence.block.page else 0.3)
    ]
    # "The conditional states that schools close" speaks of one case, not of a theory.
    sure = [
        one
        for one in sure
        if one.kind != "theory" or " " in one.phrase.key or one.phrase.key.endswith("ism")
    ]
    sure = [claim for claim in sure if claim.kind != "account"] or sure
    return next((one for one in sure if one.strength >= max(c.strength for c in sure) / 3), None)


def _is_person(claim: Claim) -> bool:
    return (
        not claim.article
        and claim.mention.sentence.tags[claim.mention.end - 1] == "NNP"
        and claim.phrase.name.istitle()
    )


def as_used(claim: Claim) -> tuple[str, bool]:
    """The phrase with its article, as the claim has it; and whether it is plural."""
    mention, name = claim.mention, claim.phrase.name
    text = mention.text
    if key_of(text) != claim.phrase.key:
        text = name
    elif not mention.start or mention.sentence.block.role is Role.HEADING:
        text = (
            name[:-1] + text[len(name) - 1 :]
            if text.lower().startswith(name[:-1].lower())
            else uncapitalised(text)
        )
    plural = key_of(text) != text.lower().replace("-", " ") and claim.article in ("", "the")
    if "".join(mention.sentence.tags[mention.end : mention.end + 1]) in ("VBZ", "VBP"):
        plural = not mention.sentence.words[mention.end].endswith("s")  # surer than the tag
    article = claim.article or ("" if plural else _usual_article(claim, text))
    return f"{article} {text}".strip(), plural


def _usual_article(claim: Claim, text: str) -> str:
    """A label drops the article that the phrase needs in a question: "Stakeholder: ..."."""
    if not claim.statement.startswith(f"{claim.mention.text}:"):
        return ""
    singular = [
        one
        for one in claim.phrase.mentions
        if one.whole and one.start and one.text.lower() == text.lower()
    ]
    counted = any(one.sentence.words[one.start - 1].lower() in ("a", "an") for one in singular)
    plural = any(one.text.lower() == f"{text.lower()}s" for one in claim.phrase.mentions)
    return ("an" if text[0] in "aeio" else "a") if counted or plural else ""


def are_siblings(one: Concept, other: Concept) -> bool:
    """Two of a kind, and not one a kind of the other."""
    if not are_distinct(one, other):
        return False
    ours, theirs = one.phrase.key.split(), other.phrase.key.split()
    if len(ours) > 1 and len(theirs) > 1 and ours[-1] == theirs[-1]:
        return True
    if len(ours) == len(theirs) == 1 and opposed(stem(ours[0]), stem(theirs[0])):
        return True
    return any(_coordinated(a, b) for a, b in ((one, other), (other, one)))


def are_distinct(one: Concept, other: Concept) -> bool:
    """Neither is named in the other's name, or given as its synonym or its genus."""
    for a, b in (one, other), (other, one):
        if not a.definition or f" {b.phrase.key} " in f" {a.phrase.key} ":
            return False
        start = " ".join(a.definition.description.split()[:6])
        aliases = " ".join(_ALIAS.findall(a.definition.statement))
        if mentions(f"{a.definition.alias or ''} {aliases} {start}", b.phrase):
            return False
    return True


def mentions(text: str, phrase: Phrase) -> bool:
    return f" {' '.join(content(words(phrase.key)))} " in f" {' '.join(content(words(text)))} "


def _coordinated(first: Concept, second: Concept) -> bool:
    starts = {
        (mention.sentence, mention.start) for mention in second.phrase.mentions if mention.whole
    }
    joins = (
        ["and"],
        [",", "and"],
        ["versus"],
        ["vs", "."],
        ["and", "the"],
        ["and", "a"],
        ["and", "an"],
    )
    return any(
        mention.whole
        and mention.sentence.words[mention.end : mention.end + len(join)] == join
        and (mention.sentence, mention.end + len(join)) in starts
        for mention in first.phrase.mentions
        for join in joins
    )


def topic_of(sentences: Sequence[Sentence], phrases: Sequence[Phrase]) -> str:
    """A document's subject, from its title. Empty if the title does not name one."""
    title = next((one for one in sentences[:3] if one.block.role is Role.HEADING), None)
    if not title:
        return ""
    names = {phrase.key: phrase.name for phrase in phrases if len(phrase.mentions) > 1}
    for part in _title_parts(title.block.text):
        if (
            0 < len(part.split()) <= 4
            and not _NOT_A_TOPIC.search(part)
            and key_of(part.split()[-1]) in names
        ):
            inside = " ".join(
                one.text[1:] for one in sentences if one.block.role is not Role.HEADING
            )
            return " ".join(
                word
                if inside.count(f" {word}") > inside.count(f" {word.lower()}")
                else uncapitalised(word)
                for word in part.split()
            )
    return ""


def _title_parts(title: str) -> Iterator[str]:
    for part in re.split(r"[:(–—]| - |,(?!.* and )", title):
        if re.fullmatch(r"[A-Za-z][A-Za-z -]+", part := part.strip(" 0123456789.")):
            yield part
