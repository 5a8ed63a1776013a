"""Contrast pairs made from textbooks and reading questions, labelled by rule or by the teacher."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor

from export.datasets import read_rows, sentences
from export.rewrites import FLIPS, content_words, loosen, shuffle
from worker.grading.text import prepare

_DEFINE = ("What is {}?", "Define {}.", "Explain what is meant by {}.", "Describe {}.")
_CLAUSE = re.compile(r"[,;] (?:and |but )?| (?:and|because|so that|which|by|in order to) ")


@dataclass(frozen=True)
class Pair:
    kind: str
    question: str
    reference: str
    answer: str
    score: float | None = None  # None: the entailment teacher labels it
    verdict: str | None = None


def contrast_pairs(data: Path, table: Tensor, tokenizer: Tokenizer) -> list[Pair]:
    chance = Random(0)
    glossary = read_rows(data / "textbook/glossary.jsonl")
    statements = [
        (section["title"], sentence)
        for section in read_rows(data / "textbook/sections.jsonl")
        for sentence in sentences(section["text"])
        if 6 <= len(sentence.split()) <= 18 and sentence.endswith(".") and "(" not in sentence
    ]
    chance.shuffle(statements)
    pairs = [
        *_definitions(glossary, chance),
        *_choices(read_rows(data / "textbook/review_closed.jsonl"), chance),
        *_explanations(read_rows(data / "textbook/review_open.jsonl"), chance),
        *_readings(read_rows(data / "questions/squad_dev.jsonl"), chance),
        *_statements(statements[:9000], chance),
        *_substitutions(statements[-14000:], table, tokenizer, chance),
        *_neighbours(statements, table, tokenizer),
    ]
    return [
        Pair(
            p.kind, prepare(p.question), prepare(p.reference), prepare(p.answer), p.score, p.verdict
        )
        for p in pairs
        if p.reference.strip() and p.answer.strip()
    ]


def _grouped(rows: list[dict[str, Any]], key: str) -> dict[str, list[dict[str, Any]]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[key].lower()].append(row)
    return groups


def _edits(question: str, reference: str, right: str, chance: Random) -> Iterator[Pair]:
    """A right answer beside its nearest wrong ones, so that only the edit tells them apart."""
    yield Pair("right", question, reference, loosen(right, chance), 1.0, "correct")
    for flip in FLIPS:
        if flipped := flip(right, chance):
            yield Pair("flip", question, reference, loosen(flipped, chance), 0.0, "contradictory")
    if chance.random() < 0.15 and (salad := shuffle(right, chance)):
        yield Pair("salad", question, reference, salad, 0.0, "off_topic")
    if chance.random() < 0.1:
        yield Pair("echo", question, reference, question.rstrip("?."), 0.0, "off_topic")
    if cuts := list(_CLAUSE.finditer(reference)):
        cut = chance.choice(cuts)
        part = chance.choice([reference[: cut.start()], reference[cut.end() :]])
        if 0.3 <= len(part) / len(reference) <= 0.6:
            yield Pair("part", question, reference, loosen(part, chance), 0.5, "partial")


def _definitions(glossary: list[dict[str, Any]], chance: Random) -> Iterator[Pair]:
    by_section, by_term = _grouped(glossary, "section_id"), _grouped(glossary, "term")
    for entry in glossary:
        term, definition, sentence = entry["term"], entry["definition"], entry["sentence"]
        question = chance.choice(_DEFINE).format(term)
        if chance.random() < 0.4:
            yield from _edits(question, definition, definition, chance)
        if sentence and entry["overlap"] >= 0.3 and len(sentence.split()) <= 45:
            yield Pair("textbook", question, definition, sentence)
        for other in by_term[term.lower()]:
            if other["definition"] != definition and other["book"] != entry["book"]:
                yield Pair("paraphrase", question, definition, other["definition"])
        siblings = [e for e in by_section[entry["section_id"].lower()] if e["term"] != term]
        if siblings:
            words = set(definition.split())
            nearest = max(siblings, key=lambda e: len(words & set(e["definition"].split())))
            yield Pair("sibling", question, definition, loosen(nearest["definition"], chance), 0.0)
            if chance.random() < 0.3:
                name = f"What is the term for {definition}?"
                yield Pair("term", name, term, loosen(term, chance), 1.0, "correct")
                yield Pair("term", name, term, loosen(nearest["term"], chance), 0.0)


def _choices(rows: list[dict[str, Any]], chance: Random) -> Iterator[Pair]:
    for row in rows:
        question, right = row["question"], row["answer"]
        wrong = [option for option in row.get("options") or [] if option != right]
        if right and wrong and not re.search(r"\b(above|both)\b", " ".join(row["options"]).lower()):
            yield Pair("choice", question, right, loosen(right, chance), 1.0, "correct")
            yield Pair("choice", question, right, loosen(chance.choice(wrong), chance), 0.0)


def _explanations(rows: list[dict[str, Any]], chance: Random) -> Iterator[Pair]:
    rows = [row for row in rows if row["answer"] and len(row["answer"].split()) <= 120]
    by_chapter = _grouped(rows, "chapter")
    for row in rows:
        question, reference = row["question"], row["answer"]
        parts = sentences(reference)
        other = chance.choice(by_chapter[row["chapter"].lower()])
        if other is not row:
            yield Pair("essay", question, reference, other["answer"], 0.0, "off_topic")
        if len(parts) >= 2:
            kept = " ".join(chance.sample(parts, chance.randint(1, len(parts))))
            share = min(1.0, len(kept) / len(reference) * 1.1)
            verdict = "correct" if share > 0.85 else "partial"
            yield Pair("essay", question, reference, loosen(kept, chance), share, verdict)


def _readings(rows: list[dict[str, Any]], chance: Random) -> Iterator[Pair]:
    """A short reference inside a whole sentence, and a whole sentence cut to its point."""
    by_title = _grouped(rows, "title")
    for row in chance.sample(rows, min(len(rows), 5000)):
        question, span, sentence = row["question"], row["answer"], row["sentence"]
        other = chance.choice(by_title[row["title"].lower()])
        short = len(sentence.split()) <= 30
        style = chance.randrange(3)
        if style == 0:
            right, wrong, reference = chance.choice(row["answers"]), other["answer"], span
        elif style == 1 and short:
            right, wrong, reference = sentence, sentence.replace(span, other["answer"]), span
        elif short:
            right, wrong, reference = span, other["answer"], sentence
        else:
            continue
        yield Pair("reading", question, reference, right, 1.0, "correct")
        if other["answer"] not in sentence and span not in wrong:
            yield Pair("reading", question, reference, wrong, 0.0)


def _statements(statements: list[tuple[str, str]], chance: Random) -> Iterator[Pair]:
    for title, statement in statements:
        if any(flip(statement, chance) for flip in FLIPS[1:]) or chance.random() < 0.3:
            yield from _edits(chance.choice(_DEFINE).format(title), statement, statement, chance)


def _substitutions(
    statements: list[tuple[str, str]], table: Tensor, tokenizer: Tokenizer, chance: Random
) -> Iterator[Pair]:
    """One word exchanged for a similar one: only the teacher can tell a synonym from a rival."""
    unit = torch.nn.functional.normalize(table)
    for title, statement in statements:
        known = [w for w in content_words(statement) if tokenizer.token_to_id(w[0]) is not None]
        if not known:
            continue
        word = chance.choice(known)
        near = (unit @ unit[tokenizer.token_to_id(word[0])]).topk(8).indices.tolist()
        spelled = [tokenizer.id_to_token(piece) or "" for piece in near]
        others = [w for w in spelled if w.isalpha() and w[:4] != word[0][:4]]
        if others:
            answer = statement[: word.start()] + chance.choice(others[:3]) + statement[word.end() :]
            yield Pair("substitution", chance.choice(_DEFINE).format(title), statement, answer)


def _neighbours(
    statements: list[tuple[str, str]], table: Tensor, tokenizer: Tokenizer, count: int = 7000
) -> Iterator[Pair]:
    """The closest pairs of different sentences: natural paraphrases and natural near misses."""
    statements = list({text: (title, text) for title, text in statements}.values())
    pieces = tokenizer.encode_batch([text for _, text in statements], add_special_tokens=False)
    pooled = torch.stack([table[piece.ids].mean(0) for piece in pieces])
    unit = torch.nn.functional.normalize(pooled - pooled.mean(0))
    nearest = [(rows @ unit.T).topk(2) for rows in unit.split(2048)]
    closeness = torch.cat([found.values[:, 1] for found in nearest])
    partner = torch.cat([found.indices[:, 1] for found in nearest])
    for at in closeness.argsort(descending=True)[:count].tolist():
        title, statement = statements[at]
        yield Pair("neighbour", f"Describe {title}.", statement, statements[int(partner[at])][1])
