"""An LSTM or BiLSTM whose output does not depend on padding."""

import torch
from torch import Tensor, nn

from export.onnx_lstm import as_operator


class Recurrent(nn.Module):
    """Reverses each row by its own length: packed sequences train several times slower on a CPU."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        bidirectional: bool,
        cell: type[nn.LSTM] | type[nn.GRU] = nn.LSTM,
    ) -> None:
        super().__init__()
        hidden = outputs // 2 if bidirectional else outputs
        self.onward = cell(inputs, hidden, batch_first=True)
        self.reverse = cell(inputs, hidden, batch_first=True) if bidirectional else None

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        # tokens: (rows, length, inputs); mask: (rows, length), 1.0 on real tokens
        if torch.onnx.is_in_onnx_export() and isinstance(self.onward, nn.LSTM):
            return as_operator([self.onward, self.reverse], tokens, mask)
        onward: Tensor = self.onward(tokens)[0]
        if self.reverse is None:
            return onward
        rows, length = mask.shape
        places = torch.arange(length)
        last = mask.sum(1, keepdim=True).long() - 1
        mirror = torch.where(places <= last, last - places, places)
        mirror = mirror + torch.arange(rows)[:, None] * length
        reverse = self.reverse(nn.functional.embedding(mirror, tokens.flatten(0, 1)))[0]
        return torch.cat([onward, nn.functional.embedding(mirror, reverse.flatten(0, 1))], -1)
