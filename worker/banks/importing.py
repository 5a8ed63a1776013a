"""Imports entries in batches, as Celery jobs on a queue and a worker of their own."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from celery import Celery
from celery.worker import WorkController

from worker.banks.entries import Entry
from worker.errors import QuizmarkError
from worker.moodle.client import Moodle
from worker.moodle.messages import Batch, Imported, ImportStatus, Item
from worker.moodle.replies import MoodleError
from worker.questions.bank import GENERATED

IMPORT_BATCH = "quizmark.import_batch"
QUESTIONS_A_BATCH = 250
BYTES_A_BATCH = 2_000_000  # form encoding may triple it, and PHP takes 8 MB by default


def import_entries(
    moodle: Moodle,
    course: int,
    category: str,
    entries: Sequence[Entry],
    ready: bool,
    teacher: int = 0,
) -> Iterator[tuple[Entry, Imported]]:
    """Moodle is the record of what has landed, so running it again resumes."""
    celery = Celery("quizmark", broker="memory://localhost", backend="cache+memory://")
    celery.conf.update(
        task_default_queue="quizmark.imports",
        broker_transport_options={"polling_interval": 0.005},
        worker_enable_remote_control=False,
    )

    def import_task(batch: dict[str, Any]) -> list[dict[str, Any]] | str:
        try:
            results = import_batch(moodle, course, Batch(**batch), teacher)
            return [one.model_dump() for one in results]
        except MoodleError as error:
            return str(error)

    task = celery.task(name=IMPORT_BATCH, shared=False)(import_task)
    celery.set_default()  # the current app is per thread, and the worker looks it up
    worker = WorkController(app=celery, pool_cls="solo", concurrency=1, without_heartbeat=True)
    threading.Thread(target=worker.start, name="imports", daemon=True).start()
    for some in _batches(entries):
        items = [
            Item(
                key=one.key,
                hash=one.hash,
                text=one.text,
                draft=one.key.startswith(GENERATED) and not ready,
            )
            for one in some
        ]
        batch = Batch(category=[category, *some[0].category], format=some[0].format, items=items)
        results = task.delay(batch.model_dump()).get(interval=0.005, disable_sync_subtasks=False)
        if isinstance(results, str):
            raise QuizmarkError(f"{results}\nImport again to go on from here.")
        yield from zip(some, (Imported(**result) for result in results), strict=True)


def import_batch(moodle: Moodle, course: int, batch: Batch, teacher: int = 0) -> list[Imported]:
    """A question that fails while being saved undoes its batch, which is sent again without it."""
    results = moodle.import_questions(course, batch, teacher)
    while undone := [
        at for at, result in enumerate(results) if result.status is ImportStatus.AGAIN
    ]:
        rest = batch.model_copy(update={"items": [batch.items[at] for at in undone]})
        for at, result in zip(undone, moodle.import_questions(course, rest, teacher), strict=True):
            results[at] = result
    return results


def _batches(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.category, entry.format].append(entry)
    for group in groups.values():
        start = size = 0
        for at, entry in enumerate(group):
            if at > start and (
                at - start == QUESTIONS_A_BATCH or size + len(entry.text) > BYTES_A_BATCH
            ):
                yield group[start:at]
                start, size = at, 0
            size += len(entry.text)
        yield group[start:]
