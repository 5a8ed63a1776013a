"""The first layer of the tagger and of the generator."""

import torch
from torch import Tensor, nn

from worker.questions.tokens import ENDINGS, SHAPES

TABLE_WIDTH = 128


class Words(nn.Module):
    """A frozen table carries over to words that training never saw."""

    table: Tensor
    scales: Tensor

    def __init__(self, table: Tensor, width: int) -> None:
        super().__init__()
        table = table[:, :TABLE_WIDTH] / table[:, :TABLE_WIDTH].std()  # the axes come largest first
        scales = table.abs().amax(1, keepdim=True).clamp(min=1e-6) / 127
        self.register_buffer("table", (table / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)
        self.pieces = nn.Linear(2 * TABLE_WIDTH, width)
        self.shape, self.ending = nn.Embedding(SHAPES, width), nn.Embedding(ENDINGS, width)
        for embedding in (self.shape, self.ending):
            nn.init.normal_(embedding.weight, std=0.1)

    def forward(self, spelled: Tensor) -> Tensor:
        # spelled: (rows, length, 4 or more), as worker.questions.tokens.Spelling gives it
        ids = spelled[..., :2]
        pieces = (self.table[ids].float() * self.scales[ids]).flatten(2)
        words: Tensor = (
            self.pieces(pieces) + self.shape(spelled[..., 2]) + self.ending(spelled[..., 3])
        )
        return words
