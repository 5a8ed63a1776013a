"""The whole grader as one network: word pieces in, the judgement out."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from export.alignment import PAIR_FEATURES, Aligned, Side, align, pooled
from export.encoder import Encoder
from export.matcher import Matcher, Tokens

CHECKS = 8  # a score, four verdicts, and the entailment teacher's three logits
MEASURES = PAIR_FEATURES + CHECKS


def new_checker(width: int, bidirectional: bool) -> Matcher:
    """Reads the words themselves. It learns from contrast pairs, and never sees a human mark."""
    return Matcher(48, CHECKS, bidirectional, words=width)


def as_hints(checks: Tensor) -> Tensor:
    return checks / 8 + 1 / 3  # to the range of the pair's other measures


class Judge(nn.Module):
    """Learns from human marks. It is shown no words, or it would learn the training questions."""

    mean: Tensor
    spread: Tensor

    def __init__(self, bidirectional: bool) -> None:
        super().__init__()
        self.matcher = Matcher(24, 5, bidirectional, hints=CHECKS)
        # On unseen subjects a linear model does as well as the matcher, and their mean does better.
        self.linear = nn.Linear(MEASURES, 5)
        nn.init.zeros_(self.linear.weight)
        self.register_buffer("mean", torch.zeros(MEASURES))
        self.register_buffer("spread", torch.ones(MEASURES))

    def standardised(self, measures: Tensor) -> Tensor:
        return (measures - self.mean) / self.spread

    def forward(self, reference: Tokens, answer: Tokens, measures: Tensor) -> Tensor:
        """Two opinions, each the logits of the score and the four verdicts: (2, rows, 5)."""
        linear = self.linear(self.standardised(measures))
        return torch.stack([self.matcher(reference, answer, measures), linear])


class Network(nn.Module):
    INPUTS = ("question", "reference", "answers")
    OUTPUTS = ("scores", "verdicts", "features", "vectors", "covered", "weights")

    def __init__(self, encoder: Encoder, checker: Matcher, judges: list[Judge]) -> None:
        super().__init__()
        self.encoder, self.checker, self.judges = encoder, checker, nn.ModuleList(judges)
        self.standardised = judges[0].standardised

    def forward(self, question: Tensor, reference: Tensor, answers: Tensor) -> tuple[Tensor, ...]:
        # question, reference: (1, length); answers: (rows, length), padded with 0
        asked, right, given = (self.encoder.side(ids) for ids in (question, reference, answers))
        of_reference, of_answer, whole = align(asked, right, given)
        words = [self.checker.words(side.alone) for side in (right, given)]
        tokens = _tokens(right, of_reference, *words), _tokens(given, of_answer, *words[::-1])
        measures = torch.cat([whole, as_hints(self.checker(*tokens, whole))], 1)
        logits = torch.cat([judge(*tokens, measures) for judge in self.judges]).mean(0)
        vectors = pooled(given, given.rarity)[:, 0]
        covered = of_reference.features[..., :2].mean(2)
        verdicts = logits[:, 1:].softmax(1)
        features = self.standardised(measures)
        return logits[:, 0].sigmoid(), verdicts, features, vectors, covered, of_reference.weights


def _tokens(side: Side, aligned: Aligned, own: Tensor, other: Tensor) -> Tokens:
    rows, length, _ = other.shape
    partners = embedding(
        aligned.partner + torch.arange(rows)[:, None] * length, other.flatten(0, 1)
    )
    words = torch.stack([own.expand_as(partners), partners], 2)
    return Tokens(aligned.features, side.mask.expand_as(aligned.partner), words)
