"""A training run, top to bottom."""

from collections.abc import Sequence
from math import nan
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from export import distil, teachers
from export.cache import cached
from export.calibrate import LeftOut, calibrate
from export.contrasts import Pair, contrast_pairs
from export.datasets import GRADED_SETS, Graded, graded_answers, require_files
from export.encoder import Encoder
from export.examples import Example, examples
from export.matching import NO_VERDICT, Labelled, train_checker, train_judge, with_hints
from export.network import Network
from export.onnx_file import as_onnx, save_run
from worker.errors import QuizmarkError
from worker.grading.calibration import Calibration
from worker.grading.items import Verdict
from worker.grading.model import Model

JUDGES = 3
# Flips are left to the checker and the guards: a judge that is shown them distrusts close answers.
_FOR_JUDGES = ("right", "part", "essay", "echo", "sibling", "term", "choice", "reading")


def begin(data: Path, own: Path, seed: int) -> None:
    require_files(data)
    if cached(own / "seed.pt", lambda: seed) != seed:
        raise QuizmarkError(f"{own} holds a run with another seed. Choose another --run.")


def train_grader(data: Path, run: Path, name: str, seed: int) -> None:
    """The teachers' labels go in `run`, for both models; checkpoints go in a subfolder."""
    both_ways, own = name == "bilstm", run / name
    tokenizer = teachers.word_pieces()
    labels = distil.labels(data, run)
    encoder = distil.distil(labels, own, both_ways, seed)
    words = torch.nn.functional.normalize(encoder.alone(torch.arange(len(encoder.table))))

    pairs = contrast_pairs(data, labels["table"], tokenizer)
    aligned = examples([(p.question, p.reference, p.answer) for p in pairs], encoder, tokenizer)
    contrasts = _labelled(aligned, pairs)
    checker = train_checker(contrasts, _entailment(pairs, run), words, both_ways, seed, own)

    graded = graded_answers(data)
    easy = [at for at, pair in enumerate(pairs) if pair.kind in _FOR_JUDGES]
    aligned = _best_aligned(graded, encoder, tokenizer) + [aligned[at] for at in easy]
    sources: list[Graded | Pair] = [*graded, *(pairs[at] for at in easy)]
    marked = _labelled(with_hints(aligned, checker, words), sources)

    def network(left_out: int | None, count: int) -> Network:
        questions = {
            row: (GRADED_SETS.index(one.dataset), one.question_id)
            for row, one in enumerate(graded)
            if one.fold != left_out
        }
        extra = range(len(graded), len(aligned))
        title = "judge" if left_out is None else f"fold-{left_out}-judge"
        judges = [
            train_judge(
                marked, questions, extra, both_ways, seed * JUDGES + at, own / f"{title}-{at}.pt"
            )
            for at in range(count)
        ]
        return Network(encoder, checker, judges)

    folds = [
        LeftOut(
            Model(as_onnx(network(fold, 1), tokenizer, Calibration()), name),
            [one for one in graded if one.fold == fold],
        )
        for fold in sorted({one.fold for one in graded})
    ]
    save_run(network(None, JUDGES), tokenizer, calibrate(folds), own)


def _labelled(aligned: list[Example], sources: Sequence[Graded | Pair]) -> Labelled:
    scores = [nan if one.score is None else one.score for one in sources]
    verdicts = [
        list(Verdict).index(Verdict(one.verdict)) if one.verdict else NO_VERDICT for one in sources
    ]
    return Labelled(aligned, torch.tensor(scores), torch.tensor(verdicts))


def _entailment(pairs: list[Pair], run: Path) -> Tensor:
    texts = list(dict.fromkeys((p.answer, p.reference) for p in pairs if p.score is None))
    logits = cached(
        run / "entailment.pt",
        lambda: dict(zip(texts, teachers.entailment(texts).tolist(), strict=True)),
    )
    return torch.tensor([logits.get((pair.answer, pair.reference), [0.0] * 3) for pair in pairs])


def _best_aligned(graded: list[Graded], encoder: Encoder, tokenizer: Tokenizer) -> list[Example]:
    """Each answer beside the one of its references that it is closest to."""
    texts = [
        (one.question, reference, one.answer) for one in graded for reference in one.references
    ]
    aligned = iter(examples(texts, encoder, tokenizer))
    return [max((next(aligned) for _ in one.references), key=_closeness) for one in graded]


def _closeness(example: Example) -> float:
    return float(example.reference[:, 0].mean() + example.answer[:, 0].mean())
