"""A BiLSTM encoder, and an LSTM decoder with Luong's attention that can copy from the source."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from export.questions.words import Words
from export.recurrent import Recurrent
from worker.questions.prompts import Bloom, Part, Variation


@dataclass(frozen=True)
class Design:
    width: int = 160
    hidden: int = 320
    cell: type[nn.LSTM] | type[nn.GRU] = nn.LSTM
    activation: type[nn.Module] = nn.Tanh


class SourceEncoder(nn.Module):
    levels: Tensor

    def __init__(self, table: Tensor, variations: list[Variation], design: Design) -> None:
        super().__init__()
        self.words = Words(table, design.width)
        self.part = nn.Embedding(len(Part) + 1, design.width)
        self.recurrent = Recurrent(design.width, design.hidden, True, design.cell)
        self.register_buffer(
            "levels", torch.tensor([list(Bloom).index(v.level) for v in variations])
        )
        self.level = nn.Embedding(len(Bloom), design.hidden)
        self.variation = nn.Embedding(len(variations), design.hidden)
        self.summary = nn.Linear(design.hidden, design.hidden)
        self.dropout = nn.Dropout(0.2)

    def forward(self, source: Tensor, variation: Tensor) -> tuple[Tensor, Tensor]:
        """The source's states, and the plan that the decoder sees at every step."""
        parts = source[..., 4]
        words = self.dropout(self.words(source) + self.part(parts))
        states = self.recurrent(words, (parts != 0).float())
        in_phrase = (
            (parts != 0) & (parts != int(Part.CONTEXT)) & (parts != int(Part.SENTENCE))
        ).float()
        phrase = (states * in_phrase[..., None]).sum(1) / in_phrase.sum(1, keepdim=True)
        control = self.level(self.levels[variation]) * 0.2 + self.variation(variation) * 0.5
        return states, control + self.summary(phrase)


class Decoder(nn.Module):
    def __init__(self, vocabulary: int, design: Design) -> None:
        super().__init__()
        hidden = design.hidden
        self.embedding = nn.Embedding(vocabulary, hidden)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.read = nn.Linear(hidden, hidden, bias=False)
        self.recurrent = design.cell(hidden, hidden, batch_first=True)
        self.query = nn.Linear(hidden, hidden, bias=False)
        self.combine = nn.Sequential(nn.Linear(2 * hidden, 256), design.activation())
        self.output = nn.Linear(256, vocabulary + 1)  # and whether to copy
        self.dropout = nn.Dropout(0.25)

    def inputs(self, previous: Tensor, was_at: Tensor, states: Tensor, plan: Tensor) -> Tensor:
        """`was_at` marks the previous word in the source, so that copying can go on from it."""
        read = (was_at / (was_at.sum(2, keepdim=True) + 1e-6)) @ states
        joined: Tensor = self.dropout(self.embedding(previous) + self.read(read) + plan[:, None])
        return joined

    def chances(self, hidden: Tensor, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Of each word of the vocabulary, and of copying each word of the source."""
        scores = (self.query(hidden) @ states.transpose(1, 2)).float() / 4
        attention = (scores + (mask[:, None] - 1) * 1e4).softmax(2)
        out = self.output(
            self.dropout(self.combine(torch.cat([hidden, attention @ states], 2)))
        ).float()
        copy = out[..., -1:].sigmoid()
        return out[..., :-1].softmax(2) * (1 - copy), attention * copy


class Step(nn.Module):
    """One word for each of several beams of each row, as beam search calls it."""

    INPUTS = ("previous", "was_at", "states", "plan", "mask", "hidden", "cell")
    OUTPUTS = ("written", "copied", "next_hidden", "next_cell")

    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(
        self,
        previous: Tensor,
        was_at: Tensor,
        states: Tensor,
        plan: Tensor,
        mask: Tensor,
        hidden: Tensor,
        cell: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        # previous: (rows, beams); hidden, cell: (rows, beams, width)
        inputs = self.decoder.inputs(previous, was_at, states, plan).flatten(0, 1)[:, None]
        memory = hidden.flatten(0, 1)[None], cell.flatten(0, 1)[None]
        if isinstance(self.decoder.recurrent, nn.LSTM):
            after, kept = self.decoder.recurrent(inputs, memory)[1]
        else:
            after, kept = self.decoder.recurrent(inputs, memory[0])[1], memory[1]
        after, kept = after.reshape_as(hidden), kept.reshape_as(cell)
        return *self.decoder.chances(after, states, mask), after, kept
