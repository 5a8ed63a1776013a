"""The encoder: word pieces in, one vector in context for each piece out."""

import torch
from torch import Tensor, nn

from export.alignment import Side
from export.recurrent import Recurrent

WIDTH = 256


class Encoder(nn.Module):
    table: Tensor
    scales: Tensor
    rarity: Tensor

    def __init__(self, table: Tensor, uses: Tensor, bidirectional: bool) -> None:
        super().__init__()
        # The table is frozen, so that words that training never saw stay in step with the rest.
        scales = table.abs().amax(1, keepdim=True).clamp(min=1e-6) / 127
        self.register_buffer("table", (table / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)
        self.uses = uses
        rarity = ((uses.sum() / (uses + 30)).log() - 2.5).clamp(min=0.3) / 9
        rarity[0] = 0
        self.register_buffer("rarity", rarity, persistent=False)
        width = table.shape[1]
        self.recurrent = Recurrent(width, width, bidirectional)
        self.context = nn.Linear(width, width)

    def alone(self, ids: Tensor) -> Tensor:
        """Each piece's vector out of context: (rows, length, width)."""
        return self.table[ids].float() * self.scales[ids]

    def forward(self, ids: Tensor) -> Tensor:
        alone = self.alone(ids)
        vectors: Tensor = alone + self.context(self.recurrent(alone, (ids != 0).float()))
        return vectors

    def side(self, ids: Tensor) -> Side:
        (context, size), (alone, _) = _in_polar(self(ids)), _in_polar(self.alone(ids))
        return Side(ids, (ids != 0).float(), context, size, alone, self.rarity[ids])


def _in_polar(vectors: Tensor) -> tuple[Tensor, Tensor]:
    """Directions and lengths. In ONNX Runtime `normalize` is slower."""
    size = vectors.square().sum(-1).sqrt().clamp(min=1e-12)
    return vectors * (1 / size)[..., None], size
