"""Rows of the report, and how things are timed."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

QUIZMARK = Path(sys.executable).with_name("quizmark")
# A child's peak memory counts that of its parent at the fork, so a small parent starts it.
_MEASURED = (
    "import resource, subprocess, sys, time; started = time.perf_counter(); "
    "subprocess.run(sys.argv[1:], check=True, stdout=-3, stderr=-3); "
    "print(time.perf_counter() - started, resource.getrusage(-1).ru_maxrss / 1024)"
)


@dataclass(frozen=True)
class Row:
    work: str
    value: float
    unit: str
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        return not (self.at_least or 0) <= self.value <= (self.at_most or float("inf"))

    def cells(self) -> list[str]:
        limit = f"≥ {self.at_least:g}" if self.at_least else f"≤ {self.at_most or 0:g}"
        target = f"{limit} {self.unit}" if self.at_least or self.at_most else ""
        figure = f"{float(f'{self.value:.3g}'):,g} {self.unit}"
        return [self.work, f"**{figure}, missed**" if self.missed else figure, target, self.detail]


def seconds(work: Callable[[], object], best_of: int = 1) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return min(once() for _ in range(best_of))


def command(*arguments: object, best_of: int = 1) -> tuple[float, float]:
    """The whole command's seconds, and its peak memory in MB."""
    line = [sys.executable, "-c", _MEASURED, str(QUIZMARK), *map(str, arguments)]
    took, memory = min([*map(float, subprocess.check_output(line).split())] for _ in range(best_of))
    return took, memory


def until(condition: Callable[[], object], pause: float = 0.005) -> None:
    deadline = time.monotonic() + 600
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(pause)


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
