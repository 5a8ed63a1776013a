"""Trains the tagger on a treebank and on textbooks' terms, then the ranking of key phrases."""

import json
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from export.datasets import read_rows
from export.loop import by_length, fit, mixed_precision
from export.onnx_graph import to_onnx
from export.progress import shown
from export.questions.words import Words
from export.recurrent import Recurrent
from worker.grading.confidence import fit_logistic
from worker.questions.blocks import Document
from worker.questions.clutter import uncluttered
from worker.questions.phrases import LONGEST_PHRASE, features, find_phrases, key_of
from worker.questions.readers.markup import read_markdown
from worker.questions.sentences import Sentence, sentences_of
from worker.questions.tagger import Tagger
from worker.questions.tokens import Ids, Spelling, padded

EPOCHS = 7
PLAIN_SHARE = 0.15  # of the sentences that introduce no term, in each epoch
TEST_BOOK = "introduction-sociology-3e"  # never trained on
WIDTH = 192


@dataclass(frozen=True)
class Chapter:
    book: str
    title: str
    sections: list[tuple[list[Sentence], set[str]]]  # with the keys of the terms marked in each

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for sentences, _ in self.sections for sentence in sentences]

    @property
    def terms(self) -> set[str]:
        return {key for _, keys in self.sections for key in keys}


class Tagged(NamedTuple):
    words: Ids
    labels: Ids  # (length, 3): part of speech, term, introduced term; each plus 1, and 0 for none


class TaggerNetwork(nn.Module):
    def __init__(self, table: Tensor, tags: int) -> None:
        super().__init__()
        self.words = Words(table, WIDTH)
        self.layers = nn.ModuleList(Recurrent(WIDTH, WIDTH, True) for _ in range(2))
        self.tags, self.marks = nn.Linear(WIDTH, tags), nn.Linear(WIDTH, 6)

    def logits(self, words: Tensor) -> tuple[Tensor, Tensor]:
        mask = (words[..., 0] != 0).float()
        # Whole words are dropped, so that it learns how terms are introduced, not which they are.
        states = nn.functional.dropout1d(self.words(words), 0.08, self.training)
        for layer in self.layers:
            states = states + 2 * layer(nn.functional.dropout(states, 0.25, self.training), mask)
        return self.tags(states).float(), self.marks(states).float().reshape(*mask.shape, 2, 3)

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        tags, marks = self.logits(words)
        return tags.argmax(2), marks.softmax(3)


def term_key(term: str) -> str:
    return key_of(
        re.sub(r"^the | ?\(.*?\)", "", term.replace("’", "'"), flags=re.IGNORECASE).strip()
    )


def chapters(data: Path) -> list[Chapter]:
    grouped = defaultdict(list)
    for row in read_rows(data / "textbook/sections.jsonl"):
        blocks = uncluttered(read_markdown(f"## {row['title']}\n\n{row['text']}".encode()))
        sentences = sentences_of(Document(row["id"], list(blocks)))
        terms = row["keyphrases"] + row["marked_terms"]
        grouped[row["book"], row["chapter"]].append((sentences, set(map(term_key, terms))))
    return [Chapter(book, title, sections) for (book, title), sections in grouped.items()]


def train_tagger(data: Path, table: Tensor, tokenizer: Tokenizer, seed: int, run: Path) -> bytes:
    torch.manual_seed(seed)
    spelling, treebank = Spelling(tokenizer), read_rows(data / "tagging/ewt_train.jsonl")
    tags = sorted({tag for row in treebank for tag in row["xpos"]})
    always = [
        Tagged(
            spelling(row["words"]), np.array([[tags.index(tag) + 1, 0, 0] for tag in row["xpos"]])
        )
        for row in treebank
    ]
    # The ranking learns from chapters that the tagger has not seen, as it will meet them in use.
    for_ranking, plain = list[Chapter](), list[Tagged]()
    defining = {row["sentence"] for row in read_rows(data / "textbook/glossary.jsonl")}
    for chapter in shown(
        [one for one in chapters(data) if one.book != TEST_BOOK and one.terms], "terms"
    ):
        if zlib.crc32(chapter.title.encode()) % 7 == 0:
            for_ranking.append(chapter)
            continue
        for tagged in _labelled(chapter, defining, spelling):
            (always if (tagged.labels[:, 2] > 1).any() else plain).append(tagged)
    network = TaggerNetwork(table, len(tags))

    def batches(chance: Random) -> list[list[Tagged]]:
        some = always + chance.sample(plain, round(PLAIN_SHARE * len(plain)))
        return by_length(some, lambda one: len(one.words), 64, chance)

    def loss_of(batch: list[Tagged]) -> Tensor:
        words, labels = (torch.from_numpy(padded(column)) for column in zip(*batch, strict=True))
        with mixed_precision():
            speech, marks = network.logits(words)
        outputs = speech, marks[:, :, 0], marks[:, :, 1]
        losses = [
            weight
            * cross_entropy(
                out.flatten(0, 1), wanted.flatten() - 1, ignore_index=-1, reduction="sum"
            )
            for weight, out, wanted in zip((1, 0.5, 2), outputs, labels.unbind(2), strict=True)
        ]
        return torch.stack(losses).sum() / words[..., 0].numel()

    fit(
        network, batches, loss_of, epochs=EPOCHS, rate=4e-3, seed=seed, checkpoint=run / "tagger.pt"
    )

    def exported(ranking: list[float]) -> bytes:
        stored = {
            "tokenizer": tokenizer.to_str(),
            "tags": json.dumps(tags),
            "ranking": json.dumps(ranking),
        }
        return to_onnx(network, {"words": torch.ones(2, 5, 4).long()}, ("tags", "marks"), stored)

    return exported(_ranking(Tagger(exported([])), for_ranking))


def _labelled(chapter: Chapter, defining: set[str], spelling: Spelling) -> list[Tagged]:
    """A term is introduced where its section first uses it, and in the sentence that defines it."""
    labelled, terms = [], chapter.terms
    firsts = {term.partition(" ")[0] for term in terms}
    for sentences, own in chapter.sections:
        met: set[str] = set()
        for sentence in sentences:
            labels = np.tile([0, 1, 1], (len(sentence.words), 1))
            defines = sentence.block.text[sentence.start : sentence.end] in defining
            for start, end, key in _places(sentence, terms, firsts):
                is_new = (
                    key in own and (key not in met or defines) and sentence.text != sentence.heading
                )
                labels[start:end, 1 : 2 + is_new] = 3
                labels[start, 1 : 2 + is_new] = 2
                met |= {key} if is_new else set()
            labelled.append(Tagged(spelling(sentence.words), labels))
    return labelled


def _places(sentence: Sentence, terms: set[str], firsts: set[str]) -> list[tuple[int, int, str]]:
    """The longest matches, from left to right."""
    places: list[tuple[int, int, str]] = []
    for start, word in enumerate(sentence.words):
        may_begin = word.lower().partition("-")[0] in firsts or key_of(word) in terms
        if not may_begin or (places and start < places[-1][1]):
            continue
        ends = range(min(start + LONGEST_PHRASE, len(sentence.words)), start, -1)
        keys = ((start, end, key_of(sentence.between(start, end))) for end in ends)
        places += [place for place in keys if place[2] in terms][:1]
    return places


def _ranking(tagger: Tagger, unseen: list[Chapter]) -> list[float]:
    rows, listed = list[list[float]](), list[bool]()
    for chapter in shown(unseen, "ranking"):
        tagger.tag(sentences := chapter.sentences)
        phrases, terms = find_phrases(sentences), chapter.terms
        rows += map(features, phrases)
        listed += [phrase.key in terms for phrase in phrases]
    inputs = np.array(rows, np.float64)
    return list(fit_logistic(inputs, np.array(listed), np.zeros(inputs.shape[1]), 3).tolist())
