"""The matcher: reads the aligned tokens in order, and judges the answer."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from export.alignment import PAIR_FEATURES, TOKEN_FEATURES
from export.recurrent import Recurrent

WORD_WIDTH = 16


class Tokens(NamedTuple):
    features: Tensor  # (rows, length, TOKEN_FEATURES)
    mask: Tensor  # (rows, length)
    words: Tensor | None  # (rows, length, 2, WORD_WIDTH): each token, and its best match


class Reader(nn.Module):
    """Sums up one side of the alignment."""

    def __init__(self, inputs: int, hidden: int, bidirectional: bool) -> None:
        super().__init__()
        self.mix = nn.Linear(inputs, hidden)
        self.recurrent = Recurrent(hidden, hidden, bidirectional)
        self.importance = nn.Linear(hidden, 1)

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        mixed = nn.functional.relu(self.mix(tokens))
        read = mixed + self.recurrent(mixed, mask)
        padding = (mask[..., None] - 1) * 1e4
        share = (self.importance(read) + padding).softmax(1)
        return torch.cat([(share * read).sum(1), (read + padding).amax(1)], -1)


class Matcher(nn.Module):
    def __init__(
        self, hidden: int, outputs: int, bidirectional: bool, *, words: int = 0, hints: int = 0
    ) -> None:
        """`words` is the width of the word vectors that it reads; `hints`, its extra inputs."""
        super().__init__()
        self.reads_words = bool(words)
        if self.reads_words:
            self.narrow = nn.Linear(words, WORD_WIDTH)
        inputs = TOKEN_FEATURES + (3 * WORD_WIDTH if words else 0)
        self.reference = Reader(inputs, hidden, bidirectional)
        self.answer = Reader(inputs, hidden, bidirectional)
        self.head = nn.Sequential(
            nn.Dropout(0.1),
            nn.Linear(4 * hidden + PAIR_FEATURES + hints, 2 * hidden),
            nn.ReLU(),
            nn.Linear(2 * hidden, outputs),
        )

    def forward(self, reference: Tokens, answer: Tokens, whole: Tensor) -> Tensor:
        summaries = [
            self.reference(self._inputs(reference), reference.mask),
            self.answer(self._inputs(answer), answer.mask),
            whole * 3 - 1,
        ]
        judged: Tensor = self.head(torch.cat(summaries, -1))
        return judged

    def words(self, vectors: Tensor) -> Tensor:
        """Word vectors of unit length, as `Tokens` holds them."""
        return nn.functional.linear(vectors, self.narrow.weight * 4, self.narrow.bias)

    def _inputs(self, tokens: Tokens) -> Tensor:
        features = tokens.features * 3 - 1
        if not self.reads_words or tokens.words is None:
            return features
        own, partner = tokens.words.unbind(2)
        words = torch.cat([own, own * partner, (own - partner).abs()], -1)
        # Whole tokens are dropped, so that it learns kinds of word and not the training texts.
        return torch.cat([features, nn.functional.dropout1d(words, 0.15, self.training)], -1)
