"""Murad et al.'s experiments on the template corpus: `python -m benchmarks.question_paper DATA`.

Each design is half the shipped width, and is trained alike from one seed. Needs the extra `train`.
"""

import tempfile
from itertools import product
from pathlib import Path
from random import Random

import click
import torch
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from torch import nn

from benchmarks.common import data_argument, print_table
from benchmarks.generator import on_templates
from export.distil import labels
from export.questions import corpus, generator_training
from export.questions.generator import Design
from export.teachers import word_pieces
from worker.questions.generator import Generator
from worker.questions.prompts import source_of
from worker.questions.tokens import tokenize

EPOCHS, SAMPLES, ORDERS = 6, 10_000, range(1, 9)


@click.command()
@data_argument
@click.option(
    "--run", default="runs", type=click.Path(path_type=Path), help="As for `quizmark train`."
)
@click.option("--chart", default="question-paper.png", show_default=True)
def main(data: Path, run: Path, chart: str) -> None:
    torch.set_num_threads(1)
    table, terms = labels(data, run)["table"], corpus.terms(data, held_out=False)
    figure, rows = Figure((12, 5), layout="constrained"), []
    curves, attention = figure.subplots(1, 2)
    cells: tuple[type[nn.LSTM] | type[nn.GRU], ...] = (nn.GRU, nn.LSTM)
    for cell, activation in product(cells, (nn.Sigmoid, nn.Tanh)):
        torch.manual_seed(0)
        name = f"{cell.__name__}, {activation.__name__.lower()}"
        trainee = generator_training.Generator(
            table, word_pieces(), [], Design(80, 160, cell, activation)
        )
        losses = _train(trainee, terms)
        curves.semilogy(range(1, EPOCHS + 1), losses, label=name)
        for title, scores in on_templates(Generator(*trainee.as_onnx()), data, ORDERS).items():
            rows.append([name, f"{losses[-1]:.3f}", title, *(f"{score:.3f}" for score in scores)])
    curves.set(xlabel="Epoch", ylabel="Training loss")
    curves.legend()
    samples = corpus.filled(corpus.terms(data, held_out=True), 20, Random(0))
    _draw_attention(attention, trainee, next(sample for sample in samples if sample[0].context))
    figure.savefig(chart, dpi=90)
    print_table(["Design", "Loss", "Questions", *(f"BLEU-{order}" for order in ORDERS)], rows)


def _train(trainee: generator_training.Generator, terms: list[corpus.Term]) -> list[float]:
    def samples(chance: Random) -> list[generator_training.Encoded]:
        return list(map(trainee.encode, corpus.filled(terms, SAMPLES, chance)))

    with tempfile.TemporaryDirectory() as folder:
        return generator_training.train_on(trainee, samples, EPOCHS, 0, Path(folder) / "design.pt")


def _draw_attention(
    axes: Axes, trainee: generator_training.Generator, sample: corpus.Sample
) -> None:
    copied = trainee.chances([trainee.encode(sample)])[2][0].detach()
    source, question = source_of(sample[0], trainee.spelling)[0], [*tokenize(sample[1]), "(end)"]
    axes.imshow(copied / copied.sum(1, keepdim=True), cmap="Greys", aspect="auto")
    axes.set_xticks(range(len(source)), source, rotation=90, fontsize=7)
    axes.set_yticks(range(len(question)), question, fontsize=7)
    axes.set_title("Attention over the phrase, the context and the sentence (LSTM, tanh)")


if __name__ == "__main__":
    main()
