"""What one sentence says of a phrase: a definition, a purpose, a cause and so on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from worker.questions import patterns
from worker.questions.blocks import Role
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

    @property
    def strength(self) -> float:
        return _strength(self.mention)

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
    return mention.chances[INTRODUCED] + 0.06 * terse * mention.whole


def claims_of(phrase: Phrase) -> Iterator[Claim]:
    for mention in phrase.mentions:
        text, spans = mention.sentence.text, mention.sentence.spans
        before = patterns.CITATION.sub("", text[: spans[mention.start][0]])
        after = patterns.CITATION.sub("", text[spans[mention.end - 1][1] :])
        second = patterns.SECOND_NAME.match(after)
        alias, rest = (second["alias"], after[second.end() :]) if second else (None, after)
        place = _Place(phrase, mention, before, after, rest, alias)
        for read in (
            _as_outline,
            _as_subject,
            _as_owner,
            _as_name,
            _glossed,
            _as_setting,
            _introduced,
        ):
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


def _as_outline(place: _Place) -> Claim | None:
    """On a slide: the phrase on a line of its own, and its meaning on the line under it."""
    own = place.mention.sentence
    below = own.following
    if (
        place.before
        or place.rest.strip(":")
        or not below
        or not own.block.page
        or below.block.page != own.block.page
    ):
        return None
    is_under = own.block.role is Role.HEADING or below.block.depth > own.block.depth
    tags = " ".join(below.tags)
    if (
        not is_under
        or _is_clause(tags)
        or not patterns.NOUN_PHRASE.match(f"{tags} ")
        or below.block.role is Role.HEADING
    ):
        return None
    if (
        len(below.words) < 5
        or ":" in below.text
        or not stands_alone(below.text)
        or patterns.JUDGES.match(below.text)
    ):
        return None
    return place.claim("definition", f"{place.mention.text}: {below.text}", below.text, below)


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
        is_list = said.count(",") >= 2 and said.count(",") >= len(said.split()) / 3
        is_label = not place.mention.start and place.strength >= 0.05 and not is_list
        if not _is_noun_phrase(place.mention, said) or (kind == "label" and not is_label):
            return None
        kind = "definition"
    unsaid = len(place.rest) - verb.end() - len(said)
    statement = subject["from"] + place.mention.text + place.after[: len(place.after) - unsaid]
    goes_on = said.startswith("that ") or re.search(
        "CC (?:RB )?(?:VB[ZP]|MD)", _tags(place.mention, said).split("W")[0]
    )
    return place.claim(kind, statement, said if kind == "definition" and not goes_on else "")


def _tags(mention: Mention, said: str) -> str:
    """The parts of speech of something said after the mention."""
    sentence = mention.sentence
    at = sentence.text.find(said[:12], sentence.spans[mention.end - 1][1])
    pairs = zip(sentence.tags, sentence.spans, strict=True)
    return "".join(f"{tag} " for tag, (start, _) in pairs if 0 <= at <= start < at + len(said))


def _is_noun_phrase(mention: Mention, said: str) -> bool:
    """A layer of ... defines; found in ... and an important ... do not."""
    narrowed = re.search(r"\b(?:that|in which|where)\b", said[:70]) and _strength(mention) > 0.4
    if patterns.JUDGES.match(said) and not narrowed:
        return False
    quantified = said.lower().startswith(("no ", "all ", "both ", "some ", "something to"))
    return bool(patterns.NOUN_PHRASE.match(_tags(mention, said))) and not quantified


def _is_clause(tags: str) -> bool:
    return bool(re.search(r"\b(?:VB[ZPD]|MD)\b", re.split(r"\b(?:W(?:DT|P|RB)|PRP)\b", tags)[0]))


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
        if (
            not previous
            or not place.mention.sentence.start
            or not _reads_alone(earlier := patterns.CITATION.sub("", previous.text))
        ):
            return None
        return place.claim(
            "definition", f"{patterns.OPENING.sub('', earlier, 1)} {name}", neighbour=previous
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
    if _is_clause(_tags(place.mention, said).partition(", ")[0]):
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
    gloss = patterns.GLOSS.match(place.rest)
    glossed = gloss and not _is_clause(_tags(place.mention, gloss["said"]).partition(", ")[0])
    told = glossed or re.match(
        r",? (?:in which|where|whereby|which|who|that|one that)\b", place.rest
    )
    named = re.search(r"(?:called|known as|termed) (?:the |an? )?\"?$", place.before)
    is_subject = patterns.SUBJECT.fullmatch(place.before) and not place.rest.startswith(",")
    listed = re.search(r"(?:,|\band|\bor|such as) $", place.before) and not is_subject
    if listed or not (told or named or is_subject) or re.search(r"[$%]|\b\d{1,3}\b", place.after):
        return None
    tags, end = place.mention.sentence.tags, place.mention.end
    is_exercise, is_part = tags[0] == "VB", "".join(tags[end : end + 1]).startswith("NN")
    in_series = re.match(r"(?: \(.*?\))?, (?:the|an?) .*, and ", place.after)
    if is_exercise or is_part or in_series or place.whole.count("called") > 1:
        return None
    least = 0.25 if told else 0.5
    long_enough = len(place.whole.split()) >= (12 if is_subject else 16) and place.whole.endswith(
        (".", '."')
    )
    if place.strength >= least and long_enough and _reads_alone(place.whole):
        return place.claim("account", place.whole)
    return None


def _reads_alone(text: str) -> bool:
    return stands_alone(text) and not patterns.LEANS_BACK.match(patterns.OPENING.sub("", text, 1))
