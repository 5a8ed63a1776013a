"""From an estimate to a mark, or to a reason for holding the answer."""

from dataclasses import replace
from math import exp

from worker.grading.estimator import Estimate
from worker.grading.facts import Change, changed_fact
from worker.grading.fits import Fit
from worker.grading.guards import CHANGES, inspect
from worker.grading.items import Decision, Verdict
from worker.grading.reasons import Reason
from worker.grading.statements import statement
from worker.grading.suggestions import in_steps

AS_GOOD_AS_RIGHT = 0.85
GUARDED_RISK = 0.5  # the model misreads what a guard holds
_VERDICTS = {
    Reason.CHANGED_FACT: Verdict.CONTRADICTORY,
    Reason.OTHER_NUMBER: Verdict.CONTRADICTORY,
    Reason.COPIES_QUESTION: Verdict.OFF_TOPIC,
    Reason.WORD_SALAD: Verdict.OFF_TOPIC,
    Reason.HEDGED: Verdict.PARTIAL,
}


def full_marks(fit: Fit, reason: Reason) -> Decision:
    return Decision(True, 1.0, reason, Verdict.CORRECT, fit.reference, fit.found)


def held(fit: Fit, estimate: Estimate, reason: Reason) -> Decision:
    """By a guard, in any mode."""
    # Nothing is left of an answer that only asks for marks.
    score = round(estimate.score, 4) if fit.answer.text else 0.0
    decision = replace(_estimated(fit, estimate, reason), score=score, proposed=in_steps(score))
    decision = replace(decision, risk=max(decision.risk, GUARDED_RISK))
    if reason in _VERDICTS:
        return replace(
            decision, verdict=_VERDICTS[reason], found=(), missing=fit.found + fit.missing
        )
    return decision


def best_estimate(fit: Fit, estimate: Estimate) -> Decision:
    """For "Mark everything"."""
    if flip := _flip_of_example(fit, estimate, Change.NUMBER):
        return held(fit, estimate, flip)
    decision = _estimated(fit, estimate, Reason.BEST_ESTIMATE)
    if decision.proposed == 1:
        return full_marks(fit, Reason.BEST_ESTIMATE)
    return replace(decision, automatic=True, score=decision.proposed)


def when_confident(fit: Fit, estimate: Estimate, threshold: float) -> Decision:
    """Gives only full marks: a lower one is never sure enough, and would harm the student."""
    chance = 1 / (1 + exp(-estimate.log_odds))
    if estimate.log_odds < threshold:
        unsure = _estimated(fit, estimate, Reason.UNSURE, 0 if fit.doubt else chance)
        if fit.doubt is Reason.CHANGED_FACT and unsure.proposed == 1:
            return replace(unsure, reason=fit.doubt)  # so that it is not accepted unread
        return unsure
    if doubt := _flip_of_example(fit, estimate, Change.WORD) or _standing_doubt(fit, estimate):
        return _estimated(fit, estimate, doubt)
    return replace(full_marks(fit, Reason.CONFIDENT), confidence=chance)


def _estimated(fit: Fit, estimate: Estimate, reason: Reason, confidence: float = 0) -> Decision:
    correct, partial, contradictory, off_topic = fit.verdicts.tolist()
    correct *= exp(5 * (estimate.score - fit.score))  # the verdict follows what was learned
    lacking = Verdict.PARTIAL if partial >= off_topic else Verdict.OFF_TOPIC
    _, verdict = max(
        (correct, Verdict.CORRECT),
        (contradictory, Verdict.CONTRADICTORY),
        (partial + off_topic, lacking),
    )
    likely_right = estimate.log_odds > 0 and verdict is Verdict.CORRECT and not fit.doubt
    score = round(estimate.score, 4)
    proposed = 1.0 if likely_right or score >= AS_GOOD_AS_RIGHT else estimate.scale.mark(score)
    findings = verdict, fit.reference, fit.found, fit.missing
    risk = estimate.scale.risk(score, proposed)
    return Decision(False, score, reason, *findings, confidence, proposed, risk)


def _flip_of_example(fit: Fit, estimate: Estimate, least: Change) -> Reason | None:
    """An answer that the teacher accepted lifts its neighbours, so it is guarded too."""
    example = estimate.example
    if not example or example.fraction < 1 or fit.answer.terms == statement(fit.reference).terms:
        return None
    change = changed_fact(fit.answer, example.fit.answer, fit.question)
    return CHANGES[change] if change >= least else None


def _standing_doubt(fit: Fit, estimate: Estimate) -> Reason | None:
    """A doubt is cleared if the teacher gave full marks to much the same answer in spite of it."""
    example = estimate.example
    if not fit.doubt or not example or example.fraction < 1 or example.fit.doubt is not fit.doubt:
        return fit.doubt
    ours, theirs = fit.answer.known, example.fit.answer.known
    shared = len(ours & theirs) / max(len(ours), len(theirs), 1)
    right = statement(fit.reference).known
    # A near copy of the reference is judged against the reference.
    alike = shared >= 0.6 and shared > len(ours & right) / max(len(ours), len(right), 1)
    return (
        None
        if alike and not any(inspect(fit.answer, example.fit.answer, fit.question))
        else fit.doubt
    )
