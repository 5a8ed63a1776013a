"""Nusa, Bashir and Adepoju's plain LSTM and BiLSTM on Mohler: `python -m benchmarks.paper DATA`.

Their epochs and learning rate are kept; the layer sizes are ours. Needs the extra `train`.
"""

import random
import time
from pathlib import Path

import click
import numpy as np
import torch
from matplotlib.figure import Figure
from torch import Tensor, nn

from benchmarks.common import MOHLER_SCALE, data_argument, marked, print_table
from export.evaluation.metrics import mape, pearson, rmse
from export.evaluation.trials import by_question, run
from export.recurrent import Recurrent
from worker.grading.grader import Grader
from worker.grading.model import SHIPPED, Floats, Model
from worker.grading.words import words
from worker.sheets.entries import Entry

EPOCHS, RATE, BATCH, WIDTH, LONGEST, TEST_SHARE = 15, 0.01, 32, 64, 100, 0.2


class Regressor(nn.Module):
    """Reads the reference and then the answer, and gives a mark."""

    def __init__(self, vocabulary: int, bidirectional: bool) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, WIDTH)
        self.recurrent = Recurrent(WIDTH, WIDTH, bidirectional)
        self.mark = nn.Linear(WIDTH, 1)

    def forward(self, ids: Tensor) -> Tensor:
        mask = (ids != 0).float()
        states = self.recurrent(self.embedding(ids), mask)
        final = states[torch.arange(len(ids)), mask.sum(1).long() - 1]
        if self.recurrent.reverse:
            final = torch.cat([final[:, : WIDTH // 2], states[:, 0, WIDTH // 2 :]], 1)
        marks: Tensor = self.mark(final)[:, 0]
        return marks


@click.command()
@data_argument
@click.option("--curves", default="training-curves.png", show_default=True)
def main(data: Path, curves: str) -> None:
    torch.set_num_threads(1)
    entries, chance = marked(data, "mohler"), random.Random(0)
    human = np.array([entry.human_score for entry in entries], float) * MOHLER_SCALE
    questions = by_question(entries)
    splits = {
        "Random": chance.sample(range(len(entries)), round(TEST_SHARE * len(entries))),
        "By question": [
            at
            for some in chance.sample(questions, round(TEST_SHARE * len(questions)))
            for at in some
        ],
    }
    chart, rows = Figure((10, 4), layout="constrained"), []
    for axes, (split, places) in zip(
        chart.subplots(1, 2, sharey=True), splits.items(), strict=True
    ):
        test, train = sorted(places), sorted(set(range(len(entries))) - set(places))
        results = {"The training mean": (np.full(len(test), human[train].mean()), "-")}
        for name in ("LSTM", "BiLSTM"):
            started = time.perf_counter()
            history = _train(_ids(entries, train), human, train, name == "BiLSTM")
            results[f"Plain {name}"] = (history[-1][test], f"{time.perf_counter() - started:.0f} s")
            for part, some, style in ("training", train, ":"), ("test", test, "-"):
                errors = [rmse(marks[some], human[some]) for marks in history]
                axes.plot(range(1, EPOCHS + 1), errors, style, label=f"{name}, {part}")
        for name in SHIPPED:
            started = time.perf_counter()
            ours = run(Grader(Model.load(name)), entries, set(train)).scores * MOHLER_SCALE
            ours = np.nan_to_num(ours, nan=human[train].mean())
            results[f"Quizmark {name}"] = (ours, f"{time.perf_counter() - started:.0f} s")
        axes.set(title=f"Split: {split.lower()}", xlabel="Epoch", ylabel="RMSE, marks 0 to 5")
        axes.legend()
        for name, (marks, took) in results.items():
            error, share, r = (measure(marks, human[test]) for measure in (rmse, mape, pearson))
            rows.append(
                [
                    split,
                    name,
                    f"{error:.3f}",
                    f"{share:.1%}",
                    "-" if np.isnan(r) else f"{r:.3f}",
                    took,
                ]
            )
    print_table(["Split", "Grader", "RMSE", "MAPE", "r", "Time to learn the marks"], rows)
    chart.savefig(curves, dpi=100)


def _ids(entries: list[Entry], train: list[int]) -> Tensor:
    texts = [
        (*words(e.answer.question.references[0]), "|", *words(e.answer.text))[:LONGEST]
        for e in entries
    ]
    known = {word: at for at, word in enumerate(sorted({w for at in train for w in texts[at]}), 2)}
    rows = [torch.tensor([known.get(word, 1) for word in text]) for text in texts]
    return nn.utils.rnn.pad_sequence(rows, batch_first=True)


def _train(ids: Tensor, human: Floats, train: list[int], bidirectional: bool) -> list[Floats]:
    """Every answer's predicted mark after each epoch."""
    torch.manual_seed(0)
    network, marks = Regressor(int(ids.max()) + 1, bidirectional), torch.tensor(human).float()
    optimizer, history = torch.optim.Adam(network.parameters(), RATE), []
    for _ in range(EPOCHS):
        for rows in torch.tensor(train)[torch.randperm(len(train))].split(BATCH):
            optimizer.zero_grad()
            torch.autograd.backward(nn.functional.mse_loss(network(ids[rows]), marks[rows]))
            optimizer.step()
        history.append(network(ids).detach().numpy())
    return history


if __name__ == "__main__":
    main()
