"""Tries each form of sentence on each mention of a phrase."""

import re
from collections.abc import Iterator
from dataclasses import replace

from worker.questions import patterns
from worker.questions.blocks import Role
from worker.questions.claims import (
    Claim,
    Place,
    is_clause,
    is_noun_phrase,
    reads_alone,
    stands_alone,
    statement_of,
    tags_of,
)
from worker.questions.names import is_measure
from worker.questions.phrases import Phrase
from worker.questions.sentences import Sentence

SURELY_INTRODUCED = 0.6  # below it, a sentence of no known form mostly just tells of the phrase


def claims_of(phrase: Phrase) -> Iterator[Claim]:
    for mention in phrase.mentions:
        text, spans = mention.sentence.text, mention.sentence.spans
        before = patterns.CITATION.sub("", text[: spans[mention.start][0]])
        after = patterns.CITATION.sub("", text[spans[mention.end - 1][1] :])
        if _is_cut_short(mention.sentence):
            continue
        after = re.sub(r"\b(the|a|of) \1\b", r"\1", after)
        second = patterns.SECOND_NAME.match(after)
        alias, rest = (second["alias"], after[second.end() :]) if second else (None, after)
        place = Place(phrase, mention, before, after, rest, alias)
        for read in (
            _as_outline,
            _as_subject,
            _as_owner,
            _as_name,
            _glossed,
            _as_setting,
            _in_relative_clause,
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


def _is_cut_short(sentence: Sentence) -> bool:
    """A paragraph that runs on into the list below it."""
    below = sentence.following
    is_open = sentence.block.role is Role.PARAGRAPH and sentence.text[-1].isalnum()
    return bool(is_open and below and below.block.role is Role.ITEM and below.text[0].islower())


def _as_outline(place: Place) -> Claim | None:
    """On a slide: a line that is the phrase or asks what it is, and its meaning under that."""
    own = place.mention.sentence
    below = own.following
    is_title = re.fullmatch(
        r"(?i)@:?|what (?:is|are) (?:an? |the )?@\??", f"{place.before}@{place.rest}"
    )
    if not is_title or not below or not own.block.page or below.block.page != own.block.page:
        return None
    is_under = own.block.role is Role.HEADING or below.block.depth > own.block.depth
    tags = " ".join(below.tags)
    if (
        not is_under
        or is_clause(tags)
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


def _as_subject(place: Place) -> Claim | None:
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
    if len(said.split()) < 4 or not stands_alone(said) or patterns.NO_MEANING.search(said):
        return None
    if kind == "deed" and not (is_measure(place.mention) and len(said.split()) >= 8):
        return None
    if said != place.rest[verb.end() :] and re.search(r", [^ ,]+(?: [^ ,]+)?$", said):
        return None  # cut inside a list
    if kind in ("copula", "label"):
        is_list = said.count(",") >= 2 and said.count(",") >= len(said.split()) / 3
        is_label = not place.mention.start and place.strength >= 0.05 and not is_list
        is_title = sum(map(str.isupper, said)) > len(said.split()) / 2
        is_label = is_label and not is_title and not is_clause(tags_of(place.mention, said))
        if not is_noun_phrase(place.mention, said) or (kind == "label" and not is_label):
            return None
        if kind == "copula" and len(said.split()) < 5:
            return None  # "a rather broad concept"
        kind = "definition"
    is_verb = tags_of(place.mention, said).startswith("VB")
    if (kind == "function" and not is_verb) or (kind == "event" and len(said.split()) < 6):
        return None
    unsaid = len(place.rest) - verb.end() - len(said)
    statement = subject["from"] + place.mention.text + place.after[: len(place.after) - unsaid]
    goes_on = said.startswith("that ") or re.search(
        "CC (?:RB )?(?:VB[ZP]|MD)", tags_of(place.mention, said).split("W")[0]
    )
    return place.claim(kind, statement, said if kind == "definition" and not goes_on else "")


def _as_owner(place: Place) -> Claim | None:
    """One advantage of X is ..."""
    if patterns.AFTER_OWNER.match(place.after) and stands_alone(place.after):
        for kind, pattern in patterns.BEFORE_OWNER.items():
            if pattern.fullmatch(place.before):
                return place.claim(kind, re.sub(r"(?i)^another", "One", place.whole))
    return None


def _as_name(place: Place) -> Claim | None:
    """The gap between ... is called X."""
    found = patterns.CALLED.fullmatch(place.before)
    if not found or not re.match(r"[.,;]|$", place.rest) or place.strength < 0.15:
        return None
    what, name = found["what"] or found["object"], place.whole.removesuffix(place.after)
    name += '".' if place.before.endswith('"') else "."
    if re.fullmatch(r"(?i)(?:when|if) .*, (?:it|this(?: \w+)?|they|we)", what) and stands_alone(
        what.rpartition(",")[0]
    ):
        return place.claim("event", name)
    if re.search(r"(?i)\b(?:this|these)\b", what):
        return _with_what_came_before(place, name)
    if len(what.split()) < 5 or not reads_alone(what) or what.endswith(" what"):
        return None
    tidy = not re.search(r"[,;]|\b(?:and|which|but|that|what|so)$", what)
    is_subject = place.mention.sentence.tags[0].startswith(("DT", "NN", "JJ", "VBG"))
    if tidy and is_subject and not place.rest.strip(". "):
        return place.claim("definition", name, what)
    is_aside = re.match(r", (?:and|which we)\b", place.rest) or not stands_alone(place.rest)
    return place.claim("definition", name if is_aside else place.whole)


def _with_what_came_before(place: Place, statement: str) -> Claim | None:
    """This is called X: up to two sentences of the paragraph say what this is."""
    sentence = place.mention.sentence
    for _ in range(2):
        if not sentence.start or not sentence.previous:
            return None
        sentence = sentence.previous
        earlier = statement_of(sentence)
        statement = f"{earlier} {statement[0].upper()}{statement[1:]}"
        if reads_alone(earlier):
            return place.claim("definition", statement, neighbour=sentence)
    return None


def _glossed(place: Place) -> Claim | None:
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
        or re.search(r"\b(?:they|him|her)\b|^an? (?:move|step|sign|symbol)\b", said)
        or (is_measure(place.mention) and len(said.split()) < 8)
        or not is_noun_phrase(place.mention, said)
    ):
        return None
    if is_clause(tags_of(place.mention, said).partition(", ")[0]):
        return None
    if "," in said:  # where it ends is not clear
        return _introduced(place)
    return place.claim("definition", f"{place.mention.text}: {said}.", said)


def _as_setting(place: Place) -> Claim | None:
    """In X, a stimulus is removed ..."""
    opens = re.fullmatch(
        r"(?i)(?:in|during|with|under) (?:an? )?", patterns.OPENING.sub("", place.before, 1)
    )
    goes_on = place.rest.startswith(", ") or (place.alias and place.rest.startswith(" "))
    is_term = place.phrase.score > 0 or " " in place.phrase.key  # not "in retrospect"
    adds_a_detail = re.search(r"\b(?:also|too|as well)\b", place.rest)
    if (
        opens
        and goes_on
        and is_term
        and not adds_a_detail
        and place.strength >= 0.4
        and reads_alone(place.rest.lstrip(", "))
    ):
        return place.claim("event", place.whole)
    return None


def _in_relative_clause(place: Place) -> Claim | None:
    """... X, which suggests that ... or ... X, in which ..., read as a sentence of its own."""
    mention, joint = (
        place.mention,
        re.match(r", (?:which(?= )|(in which|wherein|whereby) )", place.rest),
    )
    closes_sentence = any(tag.startswith("VB") for tag in mention.sentence.tags[: mention.start])
    if not joint or not closes_sentence or place.strength < 0.2 or not mention.whole:
        return None
    clause, article = (
        place.rest[joint.end() :],
        re.findall(r"(?i)(?:\b(?:the|an?) )?$", place.before)[0],
    )
    if joint[1]:
        fits = len(clause.split()) >= 8 and reads_alone(clause)
        return place.claim("event", f"In {article}{mention.text}, {clause}") if fits else None
    alone = replace(place, before=article, after=clause, rest=clause)
    return _as_subject(alone) or _introduced(alone)


def _introduced(place: Place) -> Claim | None:
    gloss = patterns.GLOSS.match(place.rest)
    glossed = gloss and not is_clause(tags_of(place.mention, gloss["said"]).partition(", ")[0])
    told = glossed or re.match(
        r",? (?:in which|where|wherein|whereby|which|who|that|one that)\b", place.rest
    )
    named = re.search(r"(?:called|known as|termed) (?:the |an? )?\"?$", place.before)
    is_subject = patterns.SUBJECT.fullmatch(place.before) and patterns.EXPLAINS.match(place.rest)
    listed = re.search(r"(?:,|\band|\bor|such as) $", place.before) and not is_subject
    listed = listed or "example" in place.before
    if listed or not (told or named or is_subject) or re.search(r"[$%]|\b\d{1,3}\b", place.after):
        return None
    tags, end = place.mention.sentence.tags, place.mention.end
    is_exercise, is_part = tags[0] == "VB", "".join(tags[end : end + 1]).startswith("NN")
    in_series = re.match(r"(?: \(.*?\))?, (?:the|an?) .*, and ", place.after)
    if is_exercise or is_part or in_series or place.whole.count("called") > 1:
        return None
    long_enough = len(place.whole.split()) >= (
        12 if is_subject or named else 16
    ) and place.whole.endswith((".", '."'))
    if place.strength >= SURELY_INTRODUCED and long_enough and reads_alone(place.whole):
        return place.claim("account", place.whole)
    return None
