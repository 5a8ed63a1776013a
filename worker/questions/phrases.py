"""Key phrases: runs of nouns and adjectives, with their variants merged, ranked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import log, log1p

import numpy as np

from worker.grading.lexicon import FUNCTION_WORDS
from worker.questions.blocks import Role
from worker.questions.sentences import Sentence

LONGEST_PHRASE = 6
LABEL_SCORE = -1.0
TERM, INTRODUCED = 0, 1
_BEGINS, _CONTINUES = 1, 2
_ADDRESS = re.compile(r"[a-z]{2}\.[a-z]{2}|^https?$")
_MODIFIERS = ("NN", "JJ", "VBN", "VBG")
_IRREGULAR = {
    "media": "medium",
    "criteria": "criterion",
    "phenomena": "phenomenon",
    "mitochondria": "mitochondrion",
    "bacteria": "bacterium",
    "cilia": "cilium",
    "flagella": "flagellum",
    "epithelia": "epithelium",
    "nuclei": "nucleus",
    "stimuli": "stimulus",
    "hypotheses": "hypothesis",
    "children": "child",
}


@dataclass(frozen=True)
class Mention:
    sentence: Sentence
    start: int
    end: int
    whole: bool  # not part of a longer run
    chances: tuple[float, float]  # that it is a term, and that it is introduced here

    @property
    def text(self) -> str:
        return self.sentence.between(self.start, self.end)


@dataclass(eq=False)
class Phrase:
    key: str
    mentions: list[Mention] = field(default_factory=list)
    abbreviation: str | None = None
    score: float = 0  # the log-odds that an author would list it

    @property
    def name(self) -> str:
        """As the material writes it within a sentence, preferably in the singular."""
        full = [one for one in self.mentions if key_of(one.text) == self.key]
        inside = [
            one.text for one in full if one.start and one.sentence.block.role is not Role.HEADING
        ]
        opening = (one.text if _is_name(one) else uncapitalised(one.text) for one in full)
        forms = Counter(inside or opening)
        return max(
            forms, key=lambda form: (form.lower().replace("-", " ") == self.key, forms[form])
        )


def _is_name(mention: Mention) -> bool:
    """In prose, a second capital is not there because the sentence begins."""
    is_prose = mention.sentence.block.role is Role.PARAGRAPH and mention.sentence.text.endswith(".")
    return is_prose and " " in mention.text and mention.text.split()[-1].istitle()


def uncapitalised(text: str) -> str:
    """Keeps DNA, pH and Down's."""
    return re.sub(r"\b(?:[A-Z][a-z]+\b(?!'s)|^A\b(?= ))", lambda word: word[0].lower(), text)


@lru_cache(maxsize=100_000)
def key_of(text: str) -> str:
    *before, last = re.split(r"[ -]+", text.lower())
    if last in _IRREGULAR:
        last = _IRREGULAR[last]
    elif len(last) > 3 and not last.endswith(
        ("ss", "us", "is", "bias", "ics", "series", "species")
    ):
        last = re.sub(r"(?<=\w\w)ies$", "y", re.sub(r"(?<=ss|sh|ch|.x)es$", "", last)).removesuffix(
            "s"
        )
    return " ".join([*before, last])


def find_phrases(sentences: Sequence[Sentence]) -> list[Phrase]:
    mentions: dict[str, list[Mention]] = defaultdict(list)
    for sentence in sentences:
        for mention in _mentions(sentence):
            mentions[key_of(mention.text)].append(mention)
    phrases = {key: Phrase(key, some) for key, some in mentions.items()}
    for phrase in sorted(
        phrases.values(), key=lambda one: -max(m.chances[TERM] for m in one.mentions)
    ):
        short = next(filter(None, map(_abbreviation, phrase.mentions)), None)
        if short and key_of(short) != phrase.key and phrase.key in phrases:
            phrase.abbreviation = short
            if merged := phrases.pop(key_of(short), None):
                phrase.mentions += merged.mentions
    return list(phrases.values())


def ranked(phrases: list[Phrase], weights: np.ndarray) -> list[Phrase]:
    for phrase in phrases:
        phrase.score = float(np.dot(features(phrase), weights))
        if " " in phrase.key and any(map(_labels_item, phrase.mentions)):
            phrase.score = max(phrase.score, LABEL_SCORE)
    return sorted(phrases, key=lambda phrase: -phrase.score)


def _labels_item(mention: Mention) -> bool:
    """Main memory: fast, small ... The books that the ranking learned from seldom write so."""
    rest = mention.sentence.words[mention.end :]
    is_item = mention.sentence.block.role is Role.ITEM and not mention.start
    return is_item and len(rest) > 4 and rest[0] in (":", "-", "–", "—")


def features(phrase: Phrase) -> list[float]:
    mentions = phrase.mentions
    terms, introductions = zip(*(mention.chances for mention in mentions), strict=True)
    headings = [one for one in mentions if one.sentence.block.role is Role.HEADING]
    count, length = len(mentions), phrase.key.count(" ") + 1
    return [
        1,
        max(introductions),
        log(max(introductions) + 0.003),
        log(sum(introductions) + 0.003),
        log(introductions[0] + 0.003),
        sum(terms) / count,
        log(sum(terms) / count + 0.003),
        log(max(terms) + 0.003),
        log(count),
        count == 1,
        log1p(sum(one.whole for one in mentions)),
        bool(headings),
        any(one.text == one.sentence.text for one in headings),
        length == 1,
        (length == 1) * log(count),
        length > 2,
        phrase.abbreviation is not None,
        all(one.text[0].isupper() for one in mentions),
    ]


def _mentions(sentence: Sentence) -> Iterator[Mention]:
    """Each run and its tails, and whatever else the tagger takes for a term."""
    tags, words = sentence.tags, sentence.words
    marks = sentence.marks.tolist()
    usable = [(word[0].isalnum() and not _ADDRESS.search(word)) or word == "'s" for word in words]
    in_run = [
        tag.startswith(_MODIFIERS) and ok and w.lower() not in FUNCTION_WORDS
        for tag, w, ok in zip(tags, words, usable, strict=True)
    ]
    for start in range(len(words)):
        if not any(map(str.isalpha, words[start])) or words[start].lower() in FUNCTION_WORDS:
            continue
        inside = [marks[start][kind][_BEGINS] for kind in (TERM, INTRODUCED)]
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(words)) + 1):
            if not usable[end - 1]:
                break
            goes_on = [
                marks[end][kind][_CONTINUES] if end < len(words) else 0
                for kind in (TERM, INTRODUCED)
            ]
            chances = (
                inside[TERM] * (1 - goes_on[TERM]),
                inside[INTRODUCED] * (1 - goes_on[INTRODUCED]),
            )
            closes = tags[end - 1].startswith("NN") and not (
                end < len(words) and tags[end].startswith("NN")
            )
            is_run = closes and all(in_run[start:end])
            likely = max(chances) > 0.05 and words[end - 1].lower() not in FUNCTION_WORDS | {"'s"}
            if (is_run or likely) and len(sentence.between(start, end)) > 1:
                yield Mention(
                    sentence, start, end, is_run and not (start and in_run[start - 1]), chances
                )
            inside = [a * b for a, b in zip(inside, goes_on, strict=True)]


def _abbreviation(mention: Mention) -> str | None:
    """The LTM of "long-term memory (LTM)"."""
    after = mention.sentence.words[mention.end : mention.end + 3]
    if len(after) < 3 or (after[0], after[2]) != ("(", ")") or sum(map(str.isupper, after[1])) < 2:
        return None
    letters, name = after[1].removesuffix("s").lower(), mention.text.lower()
    fits = len(letters) <= 8 and name.count(" ") <= len(letters)
    return (
        after[1].removesuffix("s")
        if fits and re.match(".*?".join(map(re.escape, letters)), name)
        else None
    )
