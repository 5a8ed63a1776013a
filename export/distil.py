"""Teach the encoder to give the sentence teacher's vector for each token."""

import random
from itertools import groupby
from pathlib import Path
from typing import TypedDict

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, mse_loss

from export.cache import cached
from export.datasets import running_text
from export.encoder import WIDTH, Encoder
from export.loop import fit, mixed_precision
from export.progress import shown
from export.teachers import SentenceTeacher, word_pieces

EPOCHS = 8
LONGEST = 160
TOKENS_A_BATCH = 2048
# A piece's own mean vector outweighs the estimate from its spelling after this many uses.
TRUSTED_USES = 30


class Labels(TypedDict):
    ids: list[Tensor]  # each (rows, length): rows of one length, so nothing is padded
    vectors: list[Tensor]  # each (rows, length, WIDTH)
    table: Tensor  # (vocabulary, WIDTH)
    uses: Tensor  # (vocabulary,)


def labels(data: Path, run: Path) -> Labels:
    return cached(run / "sentence-labels.pt", lambda: _label(running_text(data)))


def distil(labelled: Labels, run: Path, bidirectional: bool, seed: int) -> Encoder:
    torch.manual_seed(seed)
    encoder = Encoder(labelled["table"], labelled["uses"], bidirectional)

    def batches(chance: random.Random) -> list[int]:
        return chance.sample(range(len(labelled["ids"])), len(labelled["ids"]))

    def loss_of(batch: int) -> Tensor:
        with mixed_precision():
            ours = encoder(labelled["ids"][batch])
        theirs = labelled["vectors"][batch].float()
        pooled = 1 - cosine_similarity(ours.mean(1), theirs.mean(1)).mean()
        return mse_loss(ours, theirs) * 2 + pooled

    checkpoint = run / "encoder.pt"
    fit(encoder, batches, loss_of, epochs=EPOCHS, rate=4e-3, seed=seed, checkpoint=checkpoint)
    return encoder


def _label(texts: list[str]) -> Labels:
    teacher, tokenizer = SentenceTeacher(), word_pieces()
    random.Random(0).shuffle(texts)
    rows = [
        piece.ids[:LONGEST] for piece in tokenizer.encode_batch(texts, add_special_tokens=False)
    ]
    ids: list[Tensor] = []
    for length, same in groupby(sorted(filter(None, rows), key=len), len):
        ids += torch.tensor(list(same)).split(TOKENS_A_BATCH // length)
    sample = torch.cat([teacher.vectors(batch.tolist()).flatten(0, 1) for batch in ids[::50]])
    # Uncentred, so that the narrower vectors keep the teacher's cosines.
    axes = torch.linalg.eigh(sample.T @ sample).eigenvectors[:, -WIDTH:].flip(1)
    vectors = [(teacher.vectors(batch.tolist()) @ axes).half() for batch in shown(ids, "labels")]
    table, uses = _static_table(teacher, ids, vectors)
    return {"ids": ids, "vectors": vectors, "table": table, "uses": uses}


def _static_table(
    teacher: SentenceTeacher, ids: list[Tensor], vectors: list[Tensor]
) -> tuple[Tensor, Tensor]:
    """Each piece's mean vector in the corpus; for rare pieces, a ridge estimate of that mean."""
    size = len(teacher.input_table)
    sums = torch.zeros(size, WIDTH)
    for batch, labelled in zip(ids, vectors, strict=True):
        sums.index_add_(0, batch.flatten(), labelled.flatten(0, 1).float())
    uses = torch.cat([batch.flatten() for batch in ids]).bincount(minlength=size)[:, None].float()
    pieces = torch.arange(size)[:, None].split(512)
    lone = torch.cat([teacher.vectors(some.tolist())[:, 0] for some in pieces])
    known = torch.cat([lone / lone.std(), teacher.input_table / teacher.input_table.std()], 1)
    known = torch.cat([known, torch.ones(size, 1)], 1)
    weighted = known * uses.clamp(max=TRUSTED_USES) / TRUSTED_USES
    gram = weighted.T @ known + 10 * torch.eye(known.shape[1])
    estimate = known @ torch.linalg.solve(gram, weighted.T @ (sums / uses.clamp(min=1)))
    return (sums + TRUSTED_USES * estimate) / (uses + TRUSTED_USES), uses[:, 0]
