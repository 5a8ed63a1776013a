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
    context: Tensor  # (rows, length, width): the encoder's vectors
    alone: Tensor  # (rows, length, width): the same out of context, of unit length
    rarity: Tensor  # (rows, length): 0 for padding, about 1 for the rarest


class Aligned(NamedTuple):
    features: Tensor  # (rows, length, TOKEN_FEATURES)
    partner: Tensor  # (rows, length): where the best match is on the other side
    weights: Tensor  # (rows, length): rare tokens that the question does not give away count most


def pooled(side: Side) -> Tensor:
    return normalize((side.context * (side.ids != 0)[..., None]).sum(1, keepdim=True), dim=-1)


def align(question: Side, reference: Side, answer: Side) -> tuple[Aligned, Aligned, Tensor]:
    """The reference against the answer, the reverse, and features of the whole pair.

    The question and the reference may have one row, which then serves every answer.
    """
    units = [normalize(side.context, dim=-1) for side in (question, reference, answer)]
    centres = [pooled(side) for side in (question, reference, answer)]
    real = (reference.ids != 0)[:, :, None] & (answer.ids != 0)[:, None, :]
    grids = [
        units[1] @ units[2].transpose(1, 2),
        reference.alone @ answer.alone.transpose(1, 2),
        (reference.ids[:, :, None] == answer.ids[:, None, :]).float(),
    ]
    grids = [torch.where(real, grid, _ABSENT) for grid in grids]
    sides, summaries = [], []
    for own, other, side in ((1, 2, reference), (2, 1, answer)):
        asked = _best(side.alone @ question.alone.transpose(1, 2), question.ids)
        novelty = (1.05 - asked).clamp(0.05, 0.6)
        about = [
            asked,
            _best(units[own] @ units[0].transpose(1, 2), question.ids),
            side.rarity,
            side.context.norm(dim=-1) / 7,
            (units[own] * centres[own]).sum(-1),
            (units[own] * centres[other]).sum(-1),
        ]
        matches, partner = _matches(*(g if own == 1 else g.transpose(1, 2) for g in grids))
        mask = (side.ids != 0).float()
        columns = [column + torch.zeros_like(matches[0]) for column in matches + about]
        sides.append(
            Aligned(torch.stack(columns, -1) * mask[..., None], partner, side.rarity * novelty)
        )
        for weight in (side.rarity, side.rarity * novelty):
            share = weight / (weight.sum(1, keepdim=True) + 1e-4)
            summaries += [(share * match).sum(1) for match in matches[:2]]
        summaries.append((side.rarity * novelty).sum(1).log1p() / 2)
        summaries.append(mask.sum(1).log() / 4)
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


def _best(grid: Tensor, other_ids: Tensor) -> Tensor:
    return torch.where((other_ids != 0)[:, None, :], grid, _ABSENT).amax(2)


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
        (kept**4).sum(2).log1p(),
    ], partner
