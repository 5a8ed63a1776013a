"""Training pairs as the aligned tokens that the matcher reads."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from export.alignment import Side, align
from export.encoder import Encoder
from export.matcher import Tokens
from export.progress import shown
from worker.grading.model import LONGEST_QUESTION

LONGEST = 400
Texts = tuple[str, str, str]  # question, reference, answer


class Example(NamedTuple):
    reference: Tensor  # (length, TOKEN_FEATURES)
    reference_ids: Tensor  # (length, 2): each token, and its best match
    answer: Tensor
    answer_ids: Tensor
    whole: Tensor  # (PAIR_FEATURES,)


@torch.no_grad()
def examples(texts: Sequence[Texts], encoder: Encoder, tokenizer: Tokenizer) -> list[Example]:
    distinct = list({text for triple in texts for text in triple})
    pieces = tokenizer.encode_batch_fast(distinct, add_special_tokens=False)
    ids = {
        text: torch.tensor(piece.ids[:LONGEST] or [tokenizer.token_to_id("[UNK]")])
        for text, piece in zip(distinct, pieces, strict=True)
    }
    by_length = defaultdict(list)
    for number, triple in enumerate(texts):
        by_length[tuple(len(ids[text]).bit_length() for text in triple)].append(number)
    batches = [some[at : at + 64] for some in by_length.values() for at in range(0, len(some), 64)]
    made: dict[int, Example] = {}
    for batch in shown(batches, "alignments"):
        questions, references, answers = zip(*(texts[number] for number in batch), strict=True)
        question = _side([ids[text][-LONGEST_QUESTION:] for text in questions], encoder)
        reference = _side([ids[text] for text in references], encoder)
        answer = _side([ids[text] for text in answers], encoder)
        of_reference, of_answer, whole = align(question, reference, answer)
        for row, number in enumerate(batch):
            parts = []
            for own, other, aligned in (
                (reference, answer, of_reference),
                (answer, reference, of_answer),
            ):
                real = own.ids[row] != 0
                partners = other.ids[row][aligned.partner[row]]
                parts += [aligned.features[row, real].half()]
                parts += [torch.stack([own.ids[row], partners], 1)[real]]
            made[number] = Example._make([*parts, whole[row].clone()])
    return [made[number] for number in range(len(texts))]


def _side(rows: list[Tensor], encoder: Encoder) -> Side:
    ids, places = pad_sequence(rows, batch_first=True).unique(dim=0, return_inverse=True)
    return Side(*(part[places] for part in encoder.side(ids)))


def collate(
    batch: Sequence[Example], words: Callable[[Tensor], Tensor] | None
) -> tuple[Tokens, Tokens, Tensor]:
    """`words` looks up ids, for a matcher that reads the words."""
    columns = [pad_sequence(list(column), batch_first=True) for column in zip(*batch, strict=True)]
    reference, answer = (
        Tokens(features.float(), (ids[..., 0] != 0).float(), words(ids) if words else None)
        for features, ids in (columns[:2], columns[2:4])
    )
    return reference, answer, columns[4]
