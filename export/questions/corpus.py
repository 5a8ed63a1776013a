"""The generator's training data: templates filled with textbook terms, and people's questions."""

import re
import zlib
from collections import defaultdict
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from random import Random

from export.datasets import read_rows
from worker.grading.text import clean
from worker.questions.prompts import Bloom, Prompt, Variation

# Each set has a variation of its own, since each has its own manner of asking.
HUMAN_SETS = {
    "reading": ("squad_dev", "squadshifts_wiki"),
    "reading posts": ("squadshifts_reddit", "squadshifts_reviews"),
    "reading roles": ("qamr_a", "qamr_b"),
    "reading stories": ("fairytaleqa",),
}
_OPTIONAL = re.compile(r"\[(.*?)\]")
Sample = tuple[Prompt, str]


@dataclass(frozen=True)
class Term:
    name: str
    sentence: str
    topic: str
    siblings: tuple[str, ...]


def templates() -> list[tuple[Variation, str]]:
    found = []
    for block in (files(__package__) / "templates.txt").read_text("utf-8").split("\n\n")[1:]:
        heading, *lines = block.strip().splitlines()
        level, suits = heading.split()
        for line in lines:
            for text in dict.fromkeys([_OPTIONAL.sub("", line), _OPTIONAL.sub(r"\1", line)]):
                about = Variation(level=Bloom(level), suits=suits, with_context="{c}" in text)
                found.append((about, text))
    return found


def variations() -> list[Variation]:
    human = [Variation(level=Bloom.REMEMBER, suits=name, with_context=False) for name in HUMAN_SETS]
    return [*human, *(about for about, _ in templates())]


def terms(data: Path, held_out: bool) -> list[Term]:
    """A tenth of the glossary's terms are never trained on, as phrases or as contexts."""
    rows = [row for row in read_rows(data / "textbook/glossary.jsonl") if row["sentence"]]
    sections = defaultdict(list)
    for row in rows:
        name = clean(re.sub(r" ?\(.*?\)", "", row["term"]))
        if name and (zlib.crc32(name.lower().encode()) % 10 == 0) == held_out:
            sections[row["section_id"]].append((name, row))
    return [
        Term(name, clean(row["sentence"]), clean(row["chapter"]), tuple(other for other, _ in some))
        for some in sections.values()
        for name, row in some
    ]


def filled(known: list[Term], count: int, chance: Random) -> list[Sample]:
    every, samples = templates(), []
    for term in chance.choices(known, k=count):
        number = chance.randrange(len(every))
        about, text = every[number]
        phrase, plural = _as_used(term.name, chance)
        context = _as_used(chance.choice(term.siblings), chance)[0]
        if chance.random() < 0.3:
            context = term.topic.lower()
        context = context if about.with_context else ""
        question = re.sub(r"<(.*?)\|(.*?)>", r"\2" if plural else r"\1", text)
        prompt = Prompt(len(HUMAN_SETS) + number, phrase, context, term.sentence, plural)
        samples.append((prompt, question.replace("{p}", phrase).replace("{c}", context)))
    return samples


def asked_by_people(
    data: Path, name: str, variation: int, longest: int | None = 25
) -> list[Sample]:
    return [
        (
            Prompt(variation, clean(row["answer"]), "", clean(row["sentence"])),
            clean(row["question"]),
        )
        for row in read_rows(data / f"questions/{name}.jsonl")
        if clean(row["answer"]) and (longest is None or len(row["question"].split()) <= longest)
    ]


def _as_used(name: str, chance: Random) -> tuple[str, bool]:
    """With an article or in the plural, as running text might have it."""
    plural = chance.random() < 0.3
    name += "s" if plural and not name.endswith("s") else ""
    article = chance.choice(
        ["", "", "the ", "" if plural else "an " if name[0] in "aeiou" else "a "]
    )
    return article + name, plural
