"""Finished steps of a training run, kept so that an interrupted run resumes."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import torch

T = TypeVar("T")


def save(value: object, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save(value, partial)
    partial.replace(path)


def cached(path: Path, make: Callable[[], T]) -> T:
    if not path.exists():
        save(make(), path)
    return cast(T, torch.load(path, mmap=True))
