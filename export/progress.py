"""The progress bar of every long training step."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")
console = Console(stderr=True)


def shown(steps: Sequence[T], title: str) -> Iterable[T]:
    return track(steps, description=title, console=console)
