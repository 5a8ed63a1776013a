"""How well answers fit one point of a reference: the model's view, and the guards'."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from worker.grading.guards import inspect
from worker.grading.items import Verdict
from worker.grading.model import Floats, Match, Model
from worker.grading.quantities import Quantity, numbers_in, read_quantity
from worker.grading.reasons import Reason
from worker.grading.references import Point
from worker.grading.statements import Statement, statement

PART_FOUND = 0.62
_CLAUSE_END = re.compile(
    r"(?<=[.;!?]) |(?<=,) (?=and |but |so |which |while )| (?=because |whereas )"
)
_AFTER_ITEM = re.compile(r"(?<=[,;]) | (?=and )")


@dataclass(slots=True)
class Fit:
    answer: Statement
    question: Statement
    reference: str
    score: float
    weakest: float  # the score of the least sure point that full marks need
    consensus: float  # the same, averaged over all the accepted answers
    verdicts: Floats
    features: Floats
    vector: Floats
    found: tuple[str, ...]
    missing: tuple[str, ...]
    held: Reason | None
    doubt: Reason | None


def surely(verdict: Verdict) -> Floats:
    return np.array([one is verdict for one in Verdict], float)


def fit_point(
    model: Model,
    question: Statement,
    point: Point,
    texts: Sequence[str],
    pieces: Sequence[list[int]],
) -> list[Fit]:
    reference = statement(point.text)
    is_list = reference.is_list and "or" not in reference.words
    parts = _AFTER_ITEM.split(point.text) if is_list else _clauses(point.text)
    asked, *of_parts = model.pieces([question.text, *parts])
    starts = np.cumsum([0, *map(len, of_parts[:-1])])
    matches = model.match(asked, [piece for some in of_parts for piece in some], pieces)
    fits = []
    for text, match, present in zip(texts, matches, _present(matches, starts), strict=True):
        answer = statement(text)
        found = tuple(part for part, has in zip(parts, present, strict=True) if has)
        missing = tuple(part for part in parts if part not in found)
        # The model judges the gist, and hardly misses one item of a list.
        score = match.score * (0.25 + 0.75 * len(found) / len(parts) if is_list else 1)
        scores, measures = (score, score, score), (match.verdicts, match.features, match.vector)
        guards = inspect(answer, reference, question)
        fit = Fit(answer, question, point.text, *scores, *measures, found, missing, *guards)
        fits.append(_by_number(fit, point.quantity) if point.quantity else fit)
    return fits


def _by_number(fit: Fit, quantity: Quantity) -> Fit:
    """Arithmetic decides, where it can."""
    given = read_quantity(fit.answer.text)
    if given and quantity.accepts(given):
        right = replace(fit, score=1.0, weakest=1.0, verdicts=surely(Verdict.CORRECT))
        return replace(right, found=(fit.reference,), missing=(), held=None, doubt=None)
    numbers = numbers_in(fit.answer.words)
    if given or (numbers and not any(quantity.low <= one <= quantity.high for one in numbers)):
        return replace(fit, held=Reason.OTHER_NUMBER)
    if fit.held is Reason.OTHER_NUMBER and quantity.low < quantity.high:
        unit = {word for word in statement(fit.reference).terms if word.isalpha()}
        if unit <= fit.answer.known:  # within the tolerance, in a sentence
            return replace(fit, held=None, doubt=Reason.UNSURE)
    return fit


def _clauses(text: str) -> list[str]:
    """None too short to mean something."""
    parts: list[str] = []
    for clause in _CLAUSE_END.split(text):
        if parts and min(clause.count(" "), parts[-1].count(" ")) < 2:
            parts[-1] += f" {clause}"
        else:
            parts.append(clause)
    return parts


def _present(matches: Sequence[Match], starts: np.ndarray) -> list[list[bool]]:
    """For each answer, whether it has each part of the reference."""
    if not matches:
        return []
    weights = matches[0].weights
    covered = np.add.reduceat(np.array([one.covered for one in matches]) * weights, starts, axis=1)
    return list((covered >= PART_FOUND * np.add.reduceat(weights, starts)).tolist())
