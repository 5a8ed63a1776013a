"""An LSTM or BiLSTM as one ONNX operator, which is told each row's length."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

_GATES = (0, 3, 1, 2)  # ONNX wants input, output, forget, cell


def as_operator(directions: Sequence[nn.Module | None], tokens: Tensor, mask: Tensor) -> Tensor:
    """For tracing only: the values that it returns mean nothing."""

    def weights(name: str) -> Tensor:
        gates = [one.get_parameter(f"{name}_l0").chunk(4) for one in directions if one]
        return torch.stack([torch.cat([some[at] for at in _GATES]) for some in gates])

    biases = torch.cat([weights("bias_ih"), weights("bias_hh")], 1)
    given = tokens.transpose(0, 1), weights("weight_ih"), weights("weight_hh"), biases
    count, _, hidden = map(int, given[2].shape)
    read: Tensor = _Operator.apply(*given, mask.sum(1).int(), count, hidden)  # type: ignore[no-untyped-call]
    return read.permute(2, 0, 1, 3).flatten(2)


class _Operator(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, tokens: Tensor, *rest: Any) -> Tensor:
        directions, hidden = rest[-2:]
        return tokens.new_zeros(tokens.shape[0], directions, tokens.shape[1], hidden)

    @staticmethod
    def symbolic(graph: Any, *given: Any) -> Any:
        *inputs, directions, hidden = given
        direction = "bidirectional" if directions == 2 else "forward"
        return graph.op("LSTM", *inputs, hidden_size_i=hidden, direction_s=direction)
