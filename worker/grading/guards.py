"""The guards' judgement of an answer beside one reference."""

from worker.grading import tricks
from worker.grading.facts import Change, changed_fact
from worker.grading.reasons import Reason
from worker.grading.statements import Statement

CHANGES = {
    Change.WORD: Reason.CHANGED_WORD,
    Change.NUMBER: Reason.OTHER_NUMBER,
    Change.REVERSED: Reason.CHANGED_FACT,
}
# The model is fooled by what these guards catch, so only this share of its score is believed.
BELIEVED = {
    Reason.CHANGED_FACT: 0.3,
    Reason.OTHER_NUMBER: 0.3,
    Reason.COPIES_QUESTION: 0.3,
    Reason.WORD_SALAD: 0.4,
    Reason.REFUSED_ANSWER: 0.5,
    Reason.HEDGED: 0.6,
    Reason.CHANGED_WORD: 0.8,
}


def inspect(
    answer: Statement, reference: Statement, question: Statement
) -> tuple[Reason | None, Reason | None]:
    """Why the answer must be held in every mode, and else why no mark for it can be confident."""
    if trick := tricks.trick(answer, reference, question):
        return trick, None
    change = changed_fact(answer, reference, question)
    if change in CHANGES:
        return CHANGES[change], None
    return None, Reason.CHANGED_FACT if change else tricks.doubt(answer, reference, question)
