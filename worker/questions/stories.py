"""Open questions on a subject that the material tells of at length, but never defines."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from worker.questions import patterns
from worker.questions.claims import Claim, in_past_tense, reads_alone, statement_of
from worker.questions.concepts import Concept
from worker.questions.names import is_landmark, is_person
from worker.questions.openings import Opening
from worker.questions.phrases import Mention, Phrase
from worker.questions.prompts import Bloom
from worker.questions.sentences import Sentence

MOST_SENTENCES = 3
LEAST_WORDS = 40
LEAST_SCORE = -1
_ASIDE = re.compile(r"(?i)[$%]|\b(?:figure|axis|table|chapter|calculate|suppose|consider|we)\b")
_GOES_ON = re.compile(
    r"(?:It|Its|They|He|She|His|Her|This|These|That is|In other words|For example)\b"
)


def stories(phrases: Sequence[Phrase], concepts: Sequence[Concept]) -> Iterator[Opening]:
    defined = {one.phrase for one in concepts if one.definition}
    told: set[Sentence] = set()
    for phrase in (one for one in phrases if one not in defined):
        mention = next((one for one in _namings(phrase) if _begins_story(one, phrase)), None)
        if not mention or mention.sentence in told:
            continue
        told.add(mention.sentence)
        claim = Claim("story", phrase, mention, statement_of(mention.sentence))
        is_past = in_past_tense(mention.sentence.tags)
        levels = [Bloom.EVALUATE, Bloom.CREATE] + [Bloom.APPLY] * (is_past and is_landmark(mention))
        if is_past or not is_person(phrase):
            suits = "past" if is_past else "definition"
            yield from (Opening(level, suits, Concept(phrase, {}), claim, -4) for level in levels)


def elaboration(sentence: Sentence, phrase: Phrase) -> list[Sentence]:
    """The next sentences of the paragraph, while they go on about the phrase."""
    head = re.compile(rf"(?i)\b{re.escape(phrase.key.split()[-1])}")  # "the act", or a surname

    def goes_on(one: Sentence) -> bool:
        is_about = _GOES_ON.match(one.text) or head.search(one.text)
        return bool(one.start and is_about) and "?" not in one.text

    return list(islice(takewhile(goes_on, sentence.later()), MOST_SENTENCES))


def _namings(phrase: Phrase) -> list[Mention]:
    if is_person(phrase):
        return phrase.mentions[:1]
    is_term = phrase.score > LEAST_SCORE and len(phrase.mentions) > 3 and " " in phrase.key
    return [one for one in phrase.mentions if is_landmark(one) or (is_term and one.whole)]


def _begins_story(mention: Mention, phrase: Phrase) -> bool:
    sentence = mention.sentence
    if sentence.words[mention.end : mention.end + 1] == ["'s"] or not reads_alone(sentence.text):
        return False
    more = elaboration(sentence, phrase)
    told = " ".join(one.text for one in (sentence, *more))
    is_subject = bool(patterns.SUBJECT.fullmatch(sentence.text.partition(mention.text)[0]))
    if not mention.text.split()[-1].istitle():
        return is_subject and len(more) >= 2 and not _ASIDE.search(told)
    # Elsewhere in a sentence a name may be only passing, unless the next sentence takes it up.
    last = phrase.key.split()[-1]
    taken_up = more and re.search(rf"(?i)^(?:\S+ ){{0,6}}{re.escape(last)}", more[0].text)
    one_of_a_kind = sentence.text.lower().count(last) == 1
    return bool(is_subject or (taken_up and one_of_a_kind)) and len(told.split()) >= LEAST_WORDS
