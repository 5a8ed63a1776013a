"""Grades a file's entries as one quiz, and adds the results to its rows."""

from collections.abc import Sequence

from worker.grading.grader import Grader, withheld
from worker.grading.items import Decision, Marked, Verdict
from worker.grading.priorities import Held, queue
from worker.grading.reasons import Reason
from worker.sheets.entries import Entry
from worker.sheets.formats import Row

_RESULTS = ("score", "status", "reason")


def grade_entries(grader: Grader, entries: Sequence[Entry]) -> list[Decision]:
    unmarked = [entry.answer for entry in entries if entry.fraction is None]
    decided = iter(grader.grade(unmarked, taught=_taught(entries)))
    return [
        _noted(next(decided), entry.note)
        if entry.fraction is None
        else Decision(False, entry.fraction, Reason.TEACHER)
        for entry in entries
    ]


def status(decision: Decision) -> str:
    if decision.reason is Reason.TEACHER:
        return "teacher"
    return "auto" if decision.automatic else "review"


def result_rows(grader: Grader, entries: Sequence[Entry], details: bool) -> list[Row]:
    decisions = grade_entries(grader, entries)
    results: list[Row] = [
        {"score": one.score, "status": status(one), "reason": one.reason.explanation}
        for one in decisions
    ]
    if details:
        held = [at for at, one in enumerate(decisions) if status(one) == "review"]
        waiting = [Held(entries[at].answer, decisions[at]) for at in held]
        groups = queue(grader.reader, waiting, _taught(entries))
        # Only the first of a group is worth marking.
        order = [group[0] for group in groups] + [place for group in groups for place in group[1:]]
        ranks = {held[place]: rank for rank, place in enumerate(order, 1)}
        for at, (result, one) in enumerate(zip(results, decisions, strict=True)):
            result.update(verdict=one.verdict, found=one.found, missing=one.missing)
            result.update(priority=ranks.get(at))
    return [_joined(entry.row, result) for entry, result in zip(entries, results, strict=True)]


def with_mark_column(rows: Sequence[Row]) -> list[Row]:
    """For the teacher to fill in."""
    has_one = any(name.strip().lower() == "mark" for row in rows for name in row)
    return [row if has_one else row | {"mark": None} for row in rows]


def _noted(decision: Decision, note: Reason | None) -> Decision:
    if note is Reason.MATCHED:
        return Decision(True, 1.0, note, Verdict.CORRECT)
    return withheld(decision, note) if note is Reason.SHORT_ANSWER else decision


def _taught(entries: Sequence[Entry]) -> list[Marked]:
    return [Marked(one.answer, one.fraction) for one in entries if one.fraction is not None]


def _joined(row: Row, result: Row) -> Row:
    """Results of an earlier run are replaced. A teacher's own "score" column is kept, renamed."""
    if all(name in row for name in _RESULTS):
        return row | result
    return {
        f"input_{name}" if name.lower() in result else name: cell for name, cell in row.items()
    } | result
