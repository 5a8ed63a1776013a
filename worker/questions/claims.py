"""What one sentence says of a phrase: a definition, a purpose, a cause and so on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from worker.questions import patterns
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
    lead_in: Sentence | None = None  # the sentence before, if the statement takes it in

    @property
    def strength(self) -> float:
        return self.mention.chances[INTRODUCED]

    @property
    def article(self) -> str:
        before = [word.lower() for word in self.mention.sentence.words[: self.mention.start]]
        last = next((word for word in reversed(before[-2:]) if word != '"'), "")
        return last if last in ("a", "an", "the") else ""


@dataclass(frozen=True)
class _Place:
    phrase: Phrase
    mention: Mention
    before: str
    after: str
    rest: str  # what is after, less any second name
    alias: str | None

    def claim(
        self, kind: str, statement: str, description: str = "", lead_in: Sentence | None = None
    ) -> Claim:
        return Claim(kind, self.phrase, self.mention, statement, description, self.alias, lead_in)

    @property
    def whole(self) -> str:
        return patterns.OPENING.sub("", self.before, 1) + self.mention.text + self.after

    @property
    def strength(self) -> float:
        return self.mention.chances[INTRODUCED]


def claims_of(phrase: Phrase) -> Iterator[Claim]:
    for mention in phrase.mentions:
        text, spans = mention.sentence.text, mention.sentence.spans
        before = patterns.CITATION.sub("", text[: spans[mention.start][0]])
        after = patterns.CITATION.sub("", text[spans[mention.end - 1][1] :])
        second = patterns.SECOND_NAME.match(after)
        alias, rest = (second["alias"], after[second.end() :]) if second else (None, after)
        place = _Place(phrase, mention, before, after, rest, alias)
        for read in (_as_subject, _as_owner, _as_name, _glossed, _as_setting, _introduced):
            claim = read(place)
            if (
                claim
                and 6 <= len(claim.statement.split()) <= 60
                and not claim.statement.endswith(":")
            ):
                yield claim
                break


def stands_alone(text: str) -> bool:
    paired = text.count("(") == text.count(")") and text.count('"') % 2 == 0
    return paired and not patterns.POINTS_ELSEWHERE.search(text)


def _as_subject(place: _Place) -> Claim | None:
    """X is a ..., X refers to ..., X is used to ..."""
    subject = patterns.SUBJECT.fullmatch(place.before)
    if not subject and place.strength >= 0.15:
        subject = patterns.SUBJECT_OF_CLAUSE.search(place.before)
    found = (
        (kind, verb)
        for kind, one in patterns.AFTER_SUBJECT.items()
        if (verb := one.match(place.rest))
    )
    kind, verb = next(found, ("", None))
    if not subject or not verb:
        return None
    said = patterns.NEXT_CLAUSE.split(place.rest[verb.end() :])[0]
    if len(said.split()) < 4 or not stands_alone(said):
        return None
    if kind in ("copula", "label"):
        is_label = not place.mention.start and place.strength >= 0.05
        if not _is_noun_phrase(place.mention, said) or (kind == "label" and not is_label):
            return None
        kind = "definition"
    unsaid = len(place.rest) - verb.end() - len(said)
    statement = subject["from"] + place.mention.text + place.after[: len(place.after) - unsaid]
    return place.claim(
        kind, statement, said if kind == "definition" and not said.startswith("that ") else ""
    )


def _is_noun_phrase(mention: Mention, said: str) -> bool:
    """A layer of ... defines; found in ... and an important ... do not."""
    sentence = mention.sentence
    at = sentence.text.find(said[:12], sentence.spans[mention.end - 1][1])
    if at < 0 or (
        patterns.JUDGES.match(said) and not re.search(r"\b(?:that|in which|where)\b", said[:70])
    ):
        return False
    tags = [tag for tag, span in zip(sentence.tags, sentence.spans, strict=True) if span[0] >= at]
    quantified = said.lower().startswith(("no ", "all ", "both ", "some ", "something to"))
    return bool(patterns.NOUN_PHRASE.match(f"{' '.join(tags)} ")) and not quantified


def _as_owner(place: _Place) -> Claim | None:
    """One advantage of X is ..."""
    if patterns.AFTER_OWNER.match(place.after) and stands_alone(place.after):
        for kind, pattern in patterns.BEFORE_OWNER.items():
            if pattern.fullmatch(place.before):
                return place.claim(kind, re.sub(r"(?i)^another", "One", place.whole))
    return None


def _as_name(place: _Place) -> Claim | None:
    """The gap between ... is called X."""
    found, previous = patterns.CALLED.fullmatch(place.before), place.mention.sentence.previous
    if not found or not re.match(r"[.,;]|$", place.rest) or place.strength < 0.15:
        return None
    what, name = found["what"] or found["object"], place.whole.removesuffix(place.after)
    name += '".' if place.before.endswith('"') else "."
    if re.fullmatch(r"(?i)(?:this|these)(?: \w+){0,2}", what):
        if not previous or not _reads_alone(earlier := patterns.CITATION.sub("", previous.text)):
            return None
        return place.claim(
            "definition", f"{patterns.OPENING.sub('', earlier, 1)} {name}", lead_in=previous
        )
    if re.fullmatch(r"(?i)(?:when|if) .*, (?:it|this|they|we)", what) and stands_alone(
        what.removesuffix("this")
    ):
        return place.claim("event", name)
    if len(what.split()) < 5 or not _reads_alone(what):
        return None
    tidy = not re.search(r"[,;]|\b(?:and|which|but|that|what|so)$", what)
    is_subject = place.mention.sentence.tags[0].startswith(("DT", "NN", "JJ", "VBG"))
    if tidy and is_subject and not place.rest.strip(". "):
        return place.claim("definition", name, what)
    return place.claim("definition", place.whole) if stands_alone(place.rest) else None


def _glossed(place: _Place) -> Claim | None:
    """... X, a layer of ..."""
    gloss = patterns.GLOSS.match(place.rest)
    if not gloss or place.strength < 0.25 or place.before.rstrip().endswith(","):
        return None
    said = gloss["said"].rstrip(".")
    # "In X, the cell divides" is a clause of its own, not a gloss.
    after_verb = any(
        tag.startswith("VB") for tag in place.mention.sentence.tags[: place.mention.start]
    )
    if (
        not after_verb
        or len(said.split()) < 5
        or not stands_alone(said)
        or not _is_noun_phrase(place.mention, said)
    ):
        return None
    if "," in said:  # where it ends is not clear
        return _introduced(place)
    return place.claim("definition", f"{place.mention.text}: {said}.", said)


def _as_setting(place: _Place) -> Claim | None:
    """In X, a stimulus is removed ..."""
    opens = re.fullmatch(
        r"(?i)(?:in|during|with|under) (?:an? )?", patterns.OPENING.sub("", place.before, 1)
    )
    goes_on = place.rest.startswith(", ") or (place.alias and place.rest.startswith(" "))
    if opens and goes_on and place.strength >= 0.4 and _reads_alone(place.rest.lstrip(", ")):
        return place.claim("event", place.whole)
    return None


def _introduced(place: _Place) -> Claim | None:
    told = re.match(
        r",? (?:in which|where|whereby|which|who|that|one that)\b", place.rest
    ) or patterns.GLOSS.match(place.rest)
    named = re.search(r"(?:called|known as|termed) (?:the |an? )?\"?$", place.before)
    is_subject = patterns.SUBJECT.fullmatch(place.before) and not place.rest.startswith(",")
    listed = re.search(r"(?:,|\band|\bor|such as) $", place.before) and not is_subject
    if listed or not (told or named or is_subject) or re.search(r"[$%]|\b\d{1,3}\b", place.after):
        return None
    least = 0.25 if told or named else 0.5
    long_enough = len(place.whole.split()) >= (12 if is_subject else 16) and place.whole.endswith(
        (".", '."')
    )
    if place.strength >= least and long_enough and _reads_alone(place.whole):
        return place.claim("account", place.whole)
    return None


def _reads_alone(text: str) -> bool:
    return stands_alone(text) and not patterns.LEANS_BACK.match(patterns.OPENING.sub("", text, 1))
