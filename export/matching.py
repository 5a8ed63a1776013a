"""Trains the checker on contrast pairs, and the judges on human marks."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from export.examples import Example, collate
from export.loop import by_length, fit
from export.matcher import Matcher, Tokens
from export.network import Judge, as_hints, new_checker

CHECKER_EPOCHS = 4
JUDGE_EPOCHS = 6
ANSWERS_A_QUESTION = 50  # in each epoch, so that no question outweighs the rest
CONTRASTS_AN_EPOCH = 700
NO_VERDICT = -100


class Labelled(NamedTuple):
    examples: list[Example]
    scores: Tensor  # NaN where there is none
    verdicts: Tensor


def train_checker(
    pairs: Labelled, entailment: Tensor, words: Tensor, bidirectional: bool, seed: int, run: Path
) -> Matcher:
    """`entailment` holds the teacher's logits for the pairs that have no score."""
    torch.manual_seed(seed)
    checker = new_checker(words.shape[1], bidirectional)

    def batches(chance: Random) -> list[list[int]]:
        return _by_length(pairs.examples, range(len(pairs.examples)), 128, chance)

    def loss_of(rows: list[int]) -> Tensor:
        out = checker(*_with_words([pairs.examples[row] for row in rows], checker, words))
        scores = pairs.scores[rows]
        scored = ~scores.isnan()
        losses = (
            binary_cross_entropy_with_logits(out[scored, 0], scores[scored], reduction="sum")
            + 0.5 * cross_entropy(out[:, 1:5], pairs.verdicts[rows], reduction="sum")
            + 0.1 * (out[:, 5:] - entailment[rows])[~scored].square().sum()
        )
        return torch.as_tensor(losses / len(rows))

    checkpoint = run / "checker.pt"
    fit(
        checker,
        batches,
        loss_of,
        epochs=CHECKER_EPOCHS,
        rate=5e-3,
        seed=seed,
        checkpoint=checkpoint,
    )
    return checker


@torch.no_grad()
def with_hints(examples: list[Example], checker: Matcher, words: Tensor) -> list[Example]:
    hinted = list(examples)
    for rows in _by_length(examples, range(len(examples)), 128, Random(0)):
        reference, answer, whole = _with_words([examples[row] for row in rows], checker, words)
        measures = torch.cat([whole, as_hints(checker(reference, answer, whole))], 1)
        for row, values in zip(rows, measures, strict=True):
            hinted[row] = examples[row]._replace(whole=values)
    return hinted


def train_judge(
    data: Labelled,
    questions: dict[int, tuple[int, str]],
    contrasts: Sequence[int],
    bidirectional: bool,
    seed: int,
    checkpoint: Path,
) -> Judge:
    """`questions` gives the course and the question of each human-marked row to train on."""
    torch.manual_seed(seed)
    judge = Judge(bidirectional)
    measures = torch.stack([data.examples[row].whole for row in questions])
    judge.mean, judge.spread = measures.mean(0), measures.std(0)
    by_question = defaultdict(list)
    for row, question in questions.items():
        by_question[question].append(row)
    courses = sorted({course for course, _ in by_question})
    # Each course has its own strictness, and so have the contrasts, which come last.
    leniency = nn.Embedding.from_pretrained(torch.zeros(courses[-1] + 2, 1), freeze=False)

    def batches(chance: Random) -> list[list[int]]:
        rows = chance.sample(contrasts, min(len(contrasts), CONTRASTS_AN_EPOCH))
        for some in by_question.values():
            rows += chance.sample(some, min(len(some), ANSWERS_A_QUESTION))
        return _by_length(data.examples, rows, 64, chance)

    def loss_of(rows: list[int]) -> Tensor:
        opinions = judge(*collate([data.examples[row] for row in rows], None))
        course = torch.tensor([questions[row][0] if row in questions else -1 for row in rows])
        # Centred, so that a course never seen is taken to be of middling strictness.
        offsets = 5 * (leniency.weight[course, 0] - leniency.weight[courses].mean())
        losses = [
            binary_cross_entropy_with_logits(
                out[:, 0] + offsets, data.scores[rows], reduction="sum"
            )
            + 0.3 * cross_entropy(out[:, 1:], data.verdicts[rows], reduction="sum")
            for out in opinions
        ]
        return torch.stack(losses).sum() / len(rows)

    both = nn.ModuleList([judge, leniency])
    fit(
        both,
        batches,
        loss_of,
        epochs=JUDGE_EPOCHS,
        rate=4e-3,
        seed=seed,
        checkpoint=checkpoint,
        weight_decay=0.3,
    )
    return judge


def _with_words(
    batch: list[Example], checker: Matcher, words: Tensor
) -> tuple[Tokens, Tokens, Tensor]:
    return collate(batch, lambda ids: checker.words(words[ids]))


def _by_length(
    examples: list[Example], rows: Sequence[int], size: int, chance: Random
) -> list[list[int]]:
    return by_length(
        rows, lambda row: len(examples[row].answer) + len(examples[row].reference), size, chance
    )
