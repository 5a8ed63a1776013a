"""Token-by-token alignment of answer and reference. It has no weights, so training caches it."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize, pad

TOKEN_FEATURES = 16
PAIR_FEATURES = 16
_ABSENT = -2.0  # below any cosine


class Side(NamedTuple):
    ids: Tensor  # (rows, length); 0 pads
    mask: Tensor  # (rows, length): 1.0 on real tokens
    context: Tensor  # (rows, length, width): the directions of the encoder's vectors
    size: Tensor  # (rows, length): their lengths
    alone: Tensor  # (rows, length, width): their directions out of context
    rarity: Tensor  # (rows, length): 0 for padding, about 1 for the rarest


class Aligned(NamedTuple):
    features: Tensor  # (rows, length, TOKEN_FEATURES)
    partner: Tensor  # (rows, length): where the best match is on the other side
    weights: Tensor  # (rows, length): rare tokens that the question does not give away count most


def pooled(side: Side, weights: Tensor) -> Tensor:
    """The direction of a weighted sum of the vectors in context: (rows, 1, width)."""
    return normalize((weights * side.size)[:, None] @ side.context, dim=-1)


def align(question: Side, reference: Side, answer: Side) -> tuple[Aligned, Aligned, Tensor]:
    """The reference against the answer, the reverse, and features of the whole pair.

    The question and the reference may have one row, which then serves every answer. They stand
    on the right of each product, where ONNX Runtime then makes one product of all the rows.
    """
    centres = [pooled(side, side.mask) for side in (question, reference, answer)]
    ceiling = _ceiling(answer.mask[:, :, None] * reference.mask[:, None, :])
    grids = [
        answer.context @ reference.context.transpose(1, 2),
        answer.alone @ reference.alone.transpose(1, 2),
        (answer.ids[:, :, None] == reference.ids[:, None, :]).float(),
    ]
    grids = [grid.minimum(ceiling) for grid in grids]
    sides, summaries = [], []
    for own, other, side in ((1, 2, reference), (2, 1, answer)):
        asked = _best(side.alone @ question.alone.transpose(1, 2), question.mask)
        novelty = (1.05 - asked).clamp(0.05, 0.6)
        about = [
            asked,
            _best(side.context @ question.context.transpose(1, 2), question.mask),
            side.rarity,
            side.size / 7,
            (centres[own] @ side.context.transpose(1, 2))[:, 0],
            (centres[other] @ side.context.transpose(1, 2))[:, 0],
        ]
        matches, partner = _matches(*(grid.transpose(1, 2) if own == 1 else grid for grid in grids))
        every_row = torch.zeros_like(matches[0])
        features = torch.stack(matches + [column + every_row for column in about], 1).transpose(
            1, 2
        )
        sides.append(Aligned(features * side.mask[..., None], partner, side.rarity * novelty))
        for weight in (side.rarity, side.rarity * novelty):
            share = weight / (weight.sum(1, keepdim=True) + 1e-4)
            summaries += [(share * match).sum(1) for match in matches[:2]]
        summaries.append((side.rarity * novelty).sum(1).log1p() / 2)
        summaries.append(side.mask.sum(1).log() / 4)
    asked_part = [(centre * centres[0]).sum(-1, keepdim=True) for centre in centres[1:]]
    rest = [
        normalize(c - p * centres[0], dim=-1) for c, p in zip(centres[1:], asked_part, strict=True)
    ]
    summaries += [
        (centres[1] * centres[2]).sum(-1)[:, 0],
        (rest[0] * rest[1]).sum(-1)[:, 0],
        *(part[:, 0, 0] for part in asked_part),
    ]
    whole = torch.stack([summary + torch.zeros_like(summaries[0]) for summary in summaries], -1)
    return sides[0], sides[1], whole


def _ceiling(mask: Tensor) -> Tensor:
    """Above any cosine where the mask is 1, and `_ABSENT` elsewhere. Far quicker than `where`."""
    return (1 - 2 * mask) * _ABSENT


def _best(grid: Tensor, other_mask: Tensor) -> Tensor:
    return grid.minimum(_ceiling(other_mask)[:, None]).amax(2)


def _matches(context: Tensor, alone: Tensor, same: Tensor) -> tuple[list[Tensor], Tensor]:
    """For each token of axis 1, how well and in what order it is matched on axis 2."""
    both = (context + alone) / 2
    best, partner = both.max(2)
    place = partner.float()
    kept = both.clamp(min=0)
    after_last = pad(kept, (1, 0, 1, 0))[:, :-1, :-1]
    before_next = pad(kept, (0, 1, 0, 1))[:, 1:, 1:]
    step = place - pad(place, (1, 0), value=-1.0)[:, :-1] - 1
    real = (both > _ABSENT).float()
    own_length, other_length = real.amax(2).sum(1, True), real.amax(1).sum(1, True)
    own_place = torch.arange(both.shape[1])[None]
    return [
        context.amax(2),
        alone.amax(2),
        same.amax(2),
        best - both.amax(1).gather(1, partner),  # below 0: its match prefers another token
        (kept * after_last).amax(2),
        (kept * before_next).amax(2),
        (step / 4).tanh(),
        (step == 0).float(),
        (place + 0.5) / other_length - (own_place + 0.5) / own_length,
        kept.square().square().sum(2).log1p(),
    ], partner
