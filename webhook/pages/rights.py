"""Asks Moodle what the visitor may do, and remembers that briefly."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import TTLCache
from flask import g

from worker.review.desk import Desk

REMEMBERED_SECONDS = 20
Rights = TypeVar("Rights")
_known: TTLCache[str, Any] = TTLCache(1000, REMEMBERED_SECONDS)
_lock = threading.Lock()


def remembered(ask: Callable[[], Rights]) -> Rights:
    with _lock:
        found: Rights | None = _known.get(g.visit.launch)
    if found is None:
        found = ask()
        with _lock:
            _known[g.visit.launch] = found
    return found


def forget() -> None:
    with _lock:
        _known.pop(g.visit.launch, None)


def desk() -> Desk:
    found: Desk = g.desk
    return found
