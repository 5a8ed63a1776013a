"""The command line: starting, growing inputs, and what installing costs."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.measures import Row, command
from tests.questions.lesson import LESSON

ROOT = Path(__file__).parents[2]


def commands(inputs: Inputs) -> Iterator[Row]:
    yield Row("`quizmark --help`", command("--help", best_of=5)[0], "s", at_most=0.2)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def grade(answers: int, marks: int = 0, best_of: int = 2) -> tuple[float, float]:
            return command("grade", _sheet(inputs, folder, answers, marks), best_of=best_of)

        yield Row("`quizmark grade` on 30 answers", grade(30, best_of=3)[0], "s", at_most=1)
        yield _tenfold("20,000 answers to one question, against 2,000", grade(2000), grade(20_000))
        yield _tenfold("2,000 teacher's marks, against 200", grade(700, 200), grade(2500, 2000))
        one, ten = (_material(inputs, folder, count) for count in (1, 10))
        words = [sum(len(path.read_text().split()) for path in some) for some in (one, ten)]
        small, large = (command("generate", *some, "--count", 60) for some in (one, ten))
        yield Row(
            f"60 questions from {words[0]:,} words", small[0], "s", f"{small[1]:.0f} MB", None, 5
        )
        yield _tenfold(f"Ten chapters ({words[1]:,} words), against that one", small, large)


def gain_of_two_processes(inputs: Inputs) -> float:
    """What a second process gains on this machine when the two share nothing."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as both:
        sheet = _sheet(inputs, Path(folder), 6000, 0)
        alone = command("grade", sheet)[0]
        return 2 * alone / max(both.map(command, ["grade"] * 2, [sheet] * 2))[0]


def size(_: Inputs) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        pinned = ["--constraint", str(ROOT / "constraints.txt"), "--target", folder, str(ROOT)]
        pip = [sys.executable, "-m", "pip", "install", "--quiet", *pinned]
        subprocess.run(pip, check=True, capture_output=True)
        total = sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())
    yield Row("Installed without extras", total / 2**20, "MB", "the files' bytes", at_most=400)


def _tenfold(work: str, small: tuple[float, float], large: tuple[float, float]) -> Row:
    detail = f"{large[0]:.1f} s and {large[1]:.0f} MB; {small[0]:.1f} s and {small[1]:.0f} MB"
    return Row(work, large[0] / small[0], "×", detail, at_most=11)


def _material(inputs: Inputs, folder: Path, chapters: int) -> list[Path]:
    (path := folder / f"{chapters}.md").write_text(LESSON.read_text() * 15 * chapters)
    return inputs.chapters[:chapters] or [path]


def _sheet(inputs: Inputs, folder: Path, answers: int, marks: int) -> Path:
    question, chance = inputs.questions[0], Random(0)
    rows = [
        {"question": question.text, "references": question.references, "answer": answer.text}
        | ({"mark": chance.choice([0, 0.5, 1])} if place < marks else {})
        for place, answer in enumerate(inputs.answers(question, answers))
    ]
    (path := folder / "answers.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return path
