"""How many answers a teacher must mark by hand: `python -m benchmarks.queue DATA`.

The human marks stand in for the teacher, and a file is one quiz. The questions' queues either take
turns, or the teacher goes where the next answer is worth most, as `grade --details` orders them.
A group gets the human mark of its first answer, and counts as one. Every other answer has its
automatic mark or its suggestion. Marking ends when 95% of all marks are within a fifth.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.common import data_argument, marked, model_option, print_table
from worker.grading.calibration import A_FIFTH
from worker.grading.grader import Grader
from worker.grading.items import Marked, Question
from worker.grading.model import Model
from worker.grading.priorities import Held, queue
from worker.sheets.entries import Entry

FILES = ("mohler", "beetle.test_uq", "scientsbank.test_uq", "scientsbank.test_ud")
GOAL = 0.95
LARGEST_ROUND = 0.02  # of the answers, between two gradings of the whole file


@click.command()
@data_argument
@model_option
@click.argument("files", nargs=-1)
def main(data: Path, model: str, files: tuple[str, ...]) -> None:
    grader, rows = Grader(Model.load(model)), []
    for name in files or FILES:
        entries = marked(data, name)
        counts = [by_queue(grader, entries, in_turn) for in_turn in (False, True)]
        counts.append(at_random(grader, entries))
        rows.append([name, *(f"{100 * count / len(entries):.1f}" for count in counts)])
    orders = "Most doubtful question first", "Questions in turn", "Random order, no learning"
    print_table(["Marked by hand, in 100", *orders], rows)


def by_queue(grader: Grader, entries: Sequence[Entry], in_turn: bool) -> int:
    given: dict[int, float] = {}
    turns = dict.fromkeys((entry.answer.question for entry in entries), 0)
    while True:
        taught = [Marked(entries[at].answer, mark) for at, mark in given.items()]
        rest = [at for at in range(len(entries)) if at not in given]
        decisions = grader.grade([entries[at].answer for at in rest], taught=taught)
        decided = dict(zip(rest, decisions, strict=True))
        marks = given | {at: one.suggestion for at, one in decided.items()}
        close = sum(_is_close(entries[at], mark) for at, mark in marks.items())
        places = [at for at in rest if not decided[at].automatic]
        if close >= GOAL * len(entries) or not places:
            return sum(turns.values())
        heads: dict[Question, list[int]] = {}
        held = [Held(entries[at].answer, decided[at]) for at in places]
        for group in queue(grader.reader, held, taught):
            heads.setdefault(held[group[0]].answer.question, [places[one] for one in group])
        order = sorted(heads, key=turns.__getitem__) if in_turn else list(heads)
        for question in order[: min(int(LARGEST_ROUND * len(entries)), len(turns) // 2 + 1)]:
            given |= dict.fromkeys(heads[question], entries[heads[question][0]].human_score or 0)
            turns[question] += 1


def at_random(grader: Grader, entries: Sequence[Entry]) -> int:
    decisions = grader.grade([entry.answer for entry in entries])
    off = [not _is_close(e, one.suggestion) for e, one in zip(entries, decisions, strict=True)]
    random.Random(0).shuffle(off)
    return next(at for at in range(len(off) + 1) if sum(off[at:]) <= (1 - GOAL) * len(off))


def _is_close(entry: Entry, mark: float | None) -> bool:
    return mark is not None and abs(mark - (entry.human_score or 0)) <= A_FIFTH


if __name__ == "__main__":
    main()
