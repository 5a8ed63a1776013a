"""The guards' judgement of an answer beside one reference."""

from worker.grading import tricks
from worker.grading.facts import Change, Statement, changed_fact
from worker.grading.reasons import Reason

_CHANGES = {
    Change.WORD: Reason.CHANGED_WORD,
    Change.NUMBER: Reason.OTHER_NUMBER,
    Change.REVERSED: Reason.CHANGED_FACT,
}


def inspect(
    answer: Statement, reference: Statement, question: Statement
) -> tuple[Reason | None, Reason | None]:
    """Why the answer must be held in every mode, and else why no mark for it can be confident."""
    if trick := tricks.trick(answer, reference, question):
        return trick, None
    change = changed_fact(answer, reference, question)
    if change in _CHANGES:
        return _CHANGES[change], None
    return None, Reason.CHANGED_FACT if change else tricks.doubt(answer, reference, question)
