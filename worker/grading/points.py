"""Adds up the points of one accepted answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from worker.grading.fits import Fit, fit_point, surely
from worker.grading.items import Verdict
from worker.grading.model import Model
from worker.grading.reasons import Reason
from worker.grading.references import Point, Scheme
from worker.grading.statements import Statement, statement
from worker.grading.text import flatten
from worker.grading.words import sentences

POINT_FOUND = 0.6
MOST_STRETCHES = 60
_BETWEEN_ITEMS = re.compile(r"[,;] (?:and )?| and ")


def fit_scheme(
    model: Model, question: Statement, scheme: Scheme, answers: Sequence[tuple[str, list[int]]]
) -> list[Fit]:
    """Each answer comes as its text and its word pieces."""
    whole = scheme.points[0] if len(scheme.points) == 1 else Point(scheme.text)
    texts = [flatten(text) for text, _ in answers]
    fits = fit_point(model, question, whole, texts, [ids for _, ids in answers])
    if len(scheme.points) == 1:
        return fits
    # A point is looked for in each stretch of the answer, so that other points do not blur it.
    stretches = [_stretches(text) for text, _ in answers]
    texts = list({stretch for some in stretches for stretch in some})
    pieces, rows = model.pieces(texts), {text: row for row, text in enumerate(texts)}
    by_point = [fit_point(model, question, point, texts, pieces) for point in scheme.points]
    return [
        _add_up(scheme, fit, [[of_point[rows[text]] for text in some] for of_point in by_point])
        for fit, some in zip(fits, stretches, strict=True)
    ]


def _stretches(text: str) -> list[str]:
    """The whole answer first, then its sentences, then their items."""
    lines = [flatten(sentence) for sentence in sentences(text)]
    items = [item for line in lines for item in _BETWEEN_ITEMS.split(line)]
    return list(dict.fromkeys([flatten(text), *filter(None, lines + items)]))[:MOST_STRETCHES]


def _add_up(scheme: Scheme, whole: Fit, by_point: list[list[Fit]]) -> Fit:
    """`by_point` holds, for each point, the fit of each stretch."""
    best = [max(fits, key=lambda fit: fit.score) for fits in by_point]
    earned = [_credit(fit) * point.worth for fit, point in zip(best, scheme.points, strict=True)]
    ranked = sorted(range(len(best)), key=lambda at: (-earned[at], -best[at].score))
    counted = [best[at] for at in ranked[: scheme.needed]]
    found = tuple(fit.reference for fit in best if fit.score >= POINT_FOUND and not fit.held)
    missing = tuple(fit.reference for fit in best if fit.reference not in found)
    weakest = min(counted, key=lambda fit: fit.score)
    verdicts = surely(Verdict.PARTIAL) if found else whole.verdicts
    if all(fit.reference in found for fit in counted):
        verdicts, missing = surely(Verdict.CORRECT), ()
    held, doubt = _guards(scheme, whole, counted, by_point)
    score = sum(earned[at] for at in ranked[: scheme.needed]) / scheme.total
    judged = replace(whole, score=score, weakest=weakest.score, verdicts=verdicts)
    return replace(judged, found=found, missing=missing, held=held, doubt=doubt)


def _credit(fit: Fit) -> float:
    """A point is there or not, so middling scores are pushed apart."""
    return 0 if fit.held else min(max((fit.score - 0.3) / 0.5, 0), 1)


def _guards(
    scheme: Scheme, whole: Fit, counted: list[Fit], by_point: list[list[Fit]]
) -> tuple[Reason | None, Reason | None]:
    if whole.held in (Reason.WORD_SALAD, Reason.COPIES_QUESTION):
        return whole.held, None
    # A stretch that looks like a point counts against it only if it is that point's nearest.
    nearest = [max(fits, key=lambda fit: fit.score) for fits in zip(*by_point, strict=True)]
    texts = [fit.answer.text for fit in nearest]
    items = [fit for fit in nearest if sum(text in fit.answer.text for text in texts) == 1]
    if held := next((f.held for f in items + counted if f.held and f.score >= POINT_FOUND), None):
        return held, None
    spare = [fit for fit in items if fit.score < POINT_FOUND]
    bare_list = all(len(fit.answer.words) <= 3 for fit in items)
    if bare_list and 2 <= len(spare) < len(items) and len(items) > scheme.needed + 1:
        return Reason.HEDGED, None
    if "not" in whole.answer.known - statement(scheme.text).known:
        return None, Reason.CHANGED_FACT
    one_stretch_twice = len({fit.answer.text for fit in counted}) < len(counted)
    doubt = next((fit.doubt for fit in counted if fit.doubt), None)
    return None, doubt or (Reason.UNSURE if spare or one_stretch_twice else None)
