"""The shipped generator's BLEU: `python -m benchmarks.generator DATA`."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import click
from sacrebleu.metrics.bleu import BLEU

from benchmarks.common import data_argument, print_table
from export.questions import corpus
from worker.questions.generator import Generator
from worker.questions.tokens import tokenize
from worker.runtime import shipped


def bleu(worded: Sequence[str], references: Sequence[Sequence[str]], order: int = 4) -> float:
    """From 0 to 1, by sacreBLEU in lower case. `references` has one or more for each."""
    most = max(map(len, references))
    streams = [[some[min(at, len(some) - 1)] for some in references] for at in range(most)]
    metric = BLEU(lowercase=True, max_ngram_order=order, force=True)
    return float(metric.corpus_score(list(worded), streams).score) / 100


def worded(generator: Generator, samples: Sequence[corpus.Sample]) -> list[str]:
    return [
        " ".join(one.words).replace(" 's", "'s")
        for one in generator.word([prompt for prompt, _ in samples])
    ]


def on_templates(generator: Generator, data: Path, orders: Sequence[int]) -> dict[str, list[float]]:
    samples = corpus.filled(corpus.terms(data, held_out=True), 2000, Random(0))
    scores = {}
    for title, with_context in ("with context", True), ("without context", False):
        some = [sample for sample in samples if bool(sample[0].context) == with_context]
        ours, theirs = (
            worded(generator, some),
            [[" ".join(tokenize(text)).replace(" 's", "'s")] for _, text in some],
        )
        scores[title] = [bleu(ours, theirs, order) for order in orders]
    return scores


@click.command()
@data_argument
def main(data: Path) -> None:
    generator = Generator(shipped("generator"), shipped("generator-step"))
    rows = [
        [f"Templates, unseen phrases, {title}", f"{100 * one[0]:.1f}"]
        for title, one in on_templates(generator, data, [4]).items()
    ]
    squad = corpus.asked_by_people(data, "squad_test", 0, longest=None)
    score = bleu(worded(generator, squad), [[question] for _, question in squad])
    print_table(
        ["Test", "BLEU-4, of 100"],
        [*rows, [f"squad_test, {len(squad)} questions", f"{100 * score:.1f}"]],
    )


if __name__ == "__main__":
    main()
