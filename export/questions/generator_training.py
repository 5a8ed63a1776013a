"""Trains the question generator, and writes its two ONNX files."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from export.loop import by_length, fit, mixed_precision
from export.onnx_graph import to_onnx
from export.questions import corpus
from export.questions.generator import Decoder, Design, SourceEncoder, Step
from worker.questions.prompts import END, START, UNKNOWN, source_of
from worker.questions.tokens import Ids, Spelling, padded, tokenize

EPOCHS = 10
FILLED_AN_EPOCH = 22_000
COMMON_WORDS = 1200
# The further a set is from course material, the less of it an epoch has.
SHARES = {"reading": 1.0, "reading posts": 0.6, "reading roles": 0.4, "reading stories": 0.2}


class Encoded(NamedTuple):
    source: Ids
    variation: int
    target: Ids  # (length, 2): its number in the vocabulary, and among all words
    source_words: Ids


class Generator(nn.Module):
    def __init__(
        self, table: Tensor, tokenizer: Tokenizer, common: Sequence[str], design: Design
    ) -> None:
        super().__init__()
        self.tokenizer, self.spelling = tokenizer, Spelling(tokenizer)
        written = " ".join(text for _, text in corpus.templates()).lower()
        self.vocabulary = list(
            dict.fromkeys(["", "<unknown>", "<start>", "<end>", *common, *tokenize(written)])
        )
        self._numbers = {word: number for number, word in enumerate(self.vocabulary)}
        self.encoder = SourceEncoder(table, corpus.variations(), design)
        self.decoder = Decoder(len(self.vocabulary), design)

    def encode(self, sample: corpus.Sample) -> Encoded:
        prompt, question = sample
        words, source = source_of(prompt, self.spelling)
        numbers = self._numbers
        ours, theirs = (
            [numbers.setdefault(word, len(numbers)) for word in some]
            for some in (tokenize(question.lower()), words)
        )
        everywhere = np.array([START, *ours, END])
        known = np.where(everywhere < len(self.vocabulary), everywhere, UNKNOWN)
        return Encoded(
            source, prompt.variation, np.column_stack([known, everywhere]), np.array(theirs)
        )

    def chances(self, batch: Sequence[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
        """Given the right words: each next one's chance, where there is one, and the copying."""
        sources, variations, targets, source_words = zip(*batch, strict=True)
        source, target, words = (
            torch.from_numpy(padded(rows)) for rows in (sources, targets, source_words)
        )
        mask = (words != 0).float()
        stands_at = (target[:, :, 1, None] == words[:, None]) * mask[:, None]
        with mixed_precision():
            states, plan = self.encoder(source, torch.tensor(variations))
            inputs = self.decoder.inputs(target[:, :-1, 0], stands_at[:, :-1], states, plan)
            written, copied = self.decoder.chances(self.decoder.recurrent(inputs)[0], states, mask)
        wanted, stands_at = target[:, 1:, 0], stands_at[:, 1:]
        only_copied = (wanted == UNKNOWN) & stands_at.any(2)
        chance = written.gather(2, wanted[..., None])[..., 0] * ~only_copied + (
            copied * stands_at
        ).sum(2)
        return chance, wanted != 0, copied

    def loss(self, batch: Sequence[Encoded]) -> Tensor:
        chance, real, _ = self.chances(batch)
        return -(chance[real] + 1e-8).log().mean()

    def as_onnx(self) -> tuple[bytes, bytes]:
        stored = {
            "tokenizer": self.tokenizer.to_str(),
            "vocabulary": json.dumps(self.vocabulary),
            "variations": json.dumps([one.model_dump() for one in corpus.variations()]),
        }
        source = {"source": torch.ones(2, 5, 5).long(), "variation": torch.ones(2).long()}
        states, plan = self.encoder(*source.values())
        memory = plan[:, None].repeat(1, 3, 1)
        step = (
            torch.ones(2, 3).long(),
            torch.ones(2, 3, 5),
            states,
            plan,
            torch.ones(2, 5),
            memory,
            memory + 1,
        )
        return (
            to_onnx(self.encoder, source, ("states", "plan"), stored),
            to_onnx(
                Step(self.decoder), dict(zip(Step.INPUTS, step, strict=True)), Step.OUTPUTS, {}
            ),
        )


def train_on(
    generator: Generator,
    samples: Callable[[Random], list[Encoded]],
    epochs: int,
    seed: int,
    checkpoint: Path,
) -> list[float]:
    def batches(chance: Random) -> list[list[Encoded]]:
        return by_length(
            samples(chance), lambda one: len(one.source) + 2 * len(one.target), 64, chance
        )

    return fit(
        generator,
        batches,
        generator.loss,
        epochs=epochs,
        rate=3e-3,
        seed=seed,
        checkpoint=checkpoint,
        weight_decay=0.05,
    )


def train_generator(
    data: Path, table: Tensor, tokenizer: Tokenizer, seed: int, run: Path
) -> Generator:
    torch.manual_seed(seed)
    asked = {
        kind: [sample for name in names for sample in corpus.asked_by_people(data, name, variation)]
        for variation, (kind, names) in enumerate(corpus.HUMAN_SETS.items())
    }
    uses = Counter(word for _, question in asked["reading"] for word in tokenize(question.lower()))
    generator = Generator(
        table, tokenizer, [word for word, _ in uses.most_common(COMMON_WORDS)], Design()
    )
    encoded = {kind: list(map(generator.encode, samples)) for kind, samples in asked.items()}
    terms = corpus.terms(data, held_out=False)

    def samples(chance: Random) -> list[Encoded]:
        some = list(map(generator.encode, corpus.filled(terms, FILLED_AN_EPOCH, chance)))
        for kind, rows in encoded.items():
            some += chance.sample(rows, round(SHARES[kind] * len(rows)))
        return some

    train_on(generator, samples, EPOCHS, seed, run / "generator.pt")
    return generator
