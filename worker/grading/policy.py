"""From an estimate to a mark, or to a reason for holding the answer."""

from math import exp

from worker.grading.estimator import Estimate
from worker.grading.facts import Change, changed_fact, statement
from worker.grading.guards import inspect
from worker.grading.items import Decision, Verdict
from worker.grading.points import Fit
from worker.grading.reasons import Reason

STEPS = 10
# The model is fooled by what these guards catch, so only this share of its score is believed.
_BELIEVED = {
    Reason.CHANGED_FACT: 0.3,
    Reason.OTHER_NUMBER: 0.3,
    Reason.COPIES_QUESTION: 0.3,
    Reason.WORD_SALAD: 0.4,
    Reason.REFUSED_ANSWER: 0.5,
    Reason.HEDGED: 0.6,
    Reason.CHANGED_WORD: 0.8,
}
_VERDICTS = {
    Reason.CHANGED_FACT: Verdict.CONTRADICTORY,
    Reason.OTHER_NUMBER: Verdict.CONTRADICTORY,
    Reason.COPIES_QUESTION: Verdict.OFF_TOPIC,
    Reason.WORD_SALAD: Verdict.OFF_TOPIC,
}


def described(
    fit: Fit, automatic: bool, score: float, reason: Reason, confidence: float = 0
) -> Decision:
    verdict = _VERDICTS.get(reason, fit.verdict)
    found, missing = fit.found, fit.missing
    if automatic and score == 1:
        verdict, found, missing = Verdict.CORRECT, found + missing, ()
    elif reason in _VERDICTS or (automatic and score == 0):
        found, missing = (), found + missing
    return Decision(
        automatic, round(score, 4), reason, verdict, fit.reference, found, missing, confidence
    )


def guarded(fit: Fit, estimate: Estimate, held: Reason) -> Decision:
    believed = _BELIEVED.get(held, 1) if fit.answer.text else 0  # nothing is left of a bare plea
    return described(fit, False, estimate.score * believed, held)


def best_estimate(fit: Fit, estimate: Estimate) -> Decision:
    """For "Mark everything". An answer that is more likely right than not gets full marks."""
    right = estimate.score >= 0.85 or (estimate.full > 0 and fit.verdict is Verdict.CORRECT)
    mark = 1 if right else round(estimate.score * STEPS) / STEPS
    return described(fit, True, mark, Reason.BEST_ESTIMATE)


def when_confident(fit: Fit, estimate: Estimate, full_needs: float, zero_needs: float) -> Decision:
    chance = 1 / (1 + exp(-max(estimate.full, estimate.zero)))
    if estimate.full >= full_needs:
        if doubt := doubt_of_full(fit, estimate):
            return described(fit, False, estimate.score, doubt)
        return described(fit, True, 1, Reason.CONFIDENT, chance)
    if estimate.zero >= zero_needs and may_be_zero(fit, estimate):
        return described(fit, True, 0, Reason.CONFIDENT, chance)
    return described(fit, False, estimate.score, Reason.UNSURE, 0 if fit.doubt else chance)


def flips_example(fit: Fit, estimate: Estimate) -> Reason | None:
    """An answer that the teacher accepted lifts its neighbours, so it is guarded as a reference is."""
    if (
        not estimate.example
        or estimate.example[1] < 1
        or fit.answer.terms == statement(fit.reference).terms
    ):
        return None
    change = changed_fact(fit.answer, estimate.example[0].answer, fit.question)
    return {Change.NUMBER: Reason.OTHER_NUMBER, Change.REVERSED: Reason.CHANGED_FACT}.get(change)


def doubt_of_full(fit: Fit, estimate: Estimate) -> Reason | None:
    """A doubt is cleared if the teacher gave full marks to much the same answer in spite of it."""
    if not fit.doubt or not estimate.example:
        return fit.doubt
    example, mark = estimate.example
    alike = example.doubt is fit.doubt and _shared(fit, example) >= 0.6
    vouched = mark == 1 and alike and not any(inspect(fit.answer, example.answer, fit.question))
    return None if vouched else fit.doubt


def may_be_zero(fit: Fit, estimate: Estimate) -> bool:
    """A zero is never guessed: the teacher must have given one to much the same answer."""
    if not estimate.example:
        return False
    example, mark = estimate.example
    same_facts = changed_fact(fit.answer, example.answer, fit.question) is Change.NONE
    return mark == 0 and same_facts and _shared(fit, example) >= 0.6


def _shared(one: Fit, other: Fit) -> float:
    ours, theirs = one.answer.known, other.answer.known
    return len(ours & theirs) / max(len(ours), len(theirs), 1)
