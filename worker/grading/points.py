"""How well answers fit one accepted answer, point by point."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from worker.grading.guards import inspect
from worker.grading.items import Verdict
from worker.grading.model import Floats, Match, Model
from worker.grading.quantities import read_quantity
from worker.grading.reasons import Reason
from worker.grading.references import Point, Scheme
from worker.grading.statements import Statement, statement
from worker.grading.text import flatten
from worker.grading.words import sentences

PART_FOUND = 0.62
POINT_FOUND = 0.6
MOST_STRETCHES = 40
_CLAUSE_END = re.compile(
    r"(?<=[.;!?]) |(?<=,) (?=and |but |so |which |while )| (?=because |whereas )"
)
_ITEM_END = re.compile(r"[,;] (?:and )?| and ")
_VERDICTS = tuple(Verdict)


@dataclass(frozen=True)
class Fit:
    answer: Statement
    question: Statement
    score: float
    weakest: float  # the score of the least sure point that full marks need
    consensus: float  # the same, averaged over all the accepted answers
    verdicts: Floats
    features: Floats
    vector: Floats
    reference: str
    found: tuple[str, ...]
    missing: tuple[str, ...]
    held: Reason | None
    doubt: Reason | None


def fit_scheme(
    model: Model, question: Statement, scheme: Scheme, answers: Sequence[tuple[str, list[int]]]
) -> list[Fit]:
    """Each answer comes as its text and its word pieces."""
    asked = model.pieces([question.text])[0]
    whole = scheme.points[0] if len(scheme.points) == 1 else Point(scheme.text)
    texts = [flatten(text) for text, _ in answers]
    fits = _fit_point(model, question, asked, whole, texts, [ids for _, ids in answers])
    if len(scheme.points) == 1:
        return fits
    # A point is looked for in each stretch of the answer, so that other points do not blur it.
    stretches = [_stretches(text) for text, _ in answers]
    texts = list({stretch for some in stretches for stretch in some})
    pieces = model.pieces(texts)
    by_point = [
        dict(zip(texts, _fit_point(model, question, asked, point, texts, pieces), strict=True))
        for point in scheme.points
    ]
    return [_add_up(scheme, fit, some, by_point) for fit, some in zip(fits, stretches, strict=True)]


def _fit_point(
    model: Model,
    question: Statement,
    asked: list[int],
    point: Point,
    texts: Sequence[str],
    pieces: Sequence[list[int]],
) -> list[Fit]:
    parts = _parts(point.text)
    part_pieces = model.pieces(parts)
    starts = np.cumsum([0, *map(len, part_pieces[:-1])])
    reference = statement(point.text)
    matches = model.match(asked, [piece for some in part_pieces for piece in some], pieces)
    fits = []
    for text, match in zip(texts, matches, strict=True):
        held, doubt = inspect(statement(text), reference, question)
        score, verdicts, present = match.score, match.verdicts, _present(match, starts)
        if point.quantity and (given := read_quantity(text)):
            right = point.quantity.accepts(given)
            score, held, doubt = float(right), None if right else Reason.OTHER_NUMBER, None
            verdicts = np.eye(4)[
                _VERDICTS.index(Verdict.CORRECT if right else Verdict.CONTRADICTORY)
            ]
            present = [right] * len(parts)
        found = tuple(part for part, has in zip(parts, present, strict=True) if has)
        missing = tuple(part for part in parts if part not in found)
        measures = (verdicts, match.features, match.vector)
        fits.append(
            Fit(
                statement(text),
                question,
                score,
                score,
                score,
                *measures,
                point.text,
                found,
                missing,
                held,
                doubt,
            )
        )
    return fits


def _parts(text: str) -> list[str]:
    """The reference's clauses, none too short to mean something."""
    parts: list[str] = []
    for clause in _CLAUSE_END.split(text):
        if parts and min(clause.count(" "), parts[-1].count(" ")) < 2:
            parts[-1] += f" {clause}"
        else:
            parts.append(clause)
    return parts


def _present(match: Match, starts: np.ndarray) -> list[bool]:
    covered = np.add.reduceat(match.covered * match.weights, starts)
    return list((covered >= PART_FOUND * np.add.reduceat(match.weights, starts)).tolist())


def _stretches(text: str) -> list[str]:
    lines = [flatten(sentence) for sentence in sentences(text)]
    items = [item for line in lines for item in _ITEM_END.split(line)]
    return list(dict.fromkeys(filter(None, [flatten(text), *lines, *items])))[:MOST_STRETCHES] or [
        ""
    ]


def _add_up(
    scheme: Scheme, whole: Fit, stretches: list[str], by_point: list[dict[str, Fit]]
) -> Fit:
    best = [max(stretches, key=lambda text, fits=fits: fits[text].score) for fits in by_point]  # type: ignore[misc]
    fits = [of_point[text] for of_point, text in zip(by_point, best, strict=True)]
    # A point is there or not, so middling scores are pushed apart before they are added.
    credits = [0.0 if fit.held else float(np.clip((fit.score - 0.3) / 0.5, 0, 1)) for fit in fits]
    earned = [credit * point.worth for credit, point in zip(credits, scheme.points, strict=True)]
    counted = sorted(range(len(fits)), key=lambda at: (-earned[at], -fits[at].score))[
        : scheme.needed
    ]
    found = [at for at, fit in enumerate(fits) if fit.score >= POINT_FOUND and not fit.held]
    complete = set(counted) <= set(found)
    held = next((fit.held for fit in fits if fit.held and fit.score >= POINT_FOUND), None)
    held = held or (
        whole.held if whole.held in (Reason.WORD_SALAD, Reason.COPIES_QUESTION) else None
    )
    doubt = next((fits[at].doubt for at in counted if fits[at].doubt), None)
    items = [
        text
        for text in stretches
        if not any(text != other and other in text for other in stretches)
    ]
    spare = [text for text in items if all(fits[text].score < POINT_FOUND for fits in by_point)]
    denied = "not" in statement(stretches[0]).known - statement(scheme.text).known
    one_stretch = len({best[at] for at in counted}) < len(counted)
    if spare or denied or one_stretch:
        doubt = doubt or (Reason.CHANGED_FACT if denied else Reason.UNSURE)
    weakest = min((fits[at] for at in counted), key=lambda fit: fit.score)
    partial = np.eye(4)[_VERDICTS.index(Verdict.PARTIAL)]
    return replace(
        whole,
        score=sum(earned[at] for at in counted) / scheme.total,
        weakest=weakest.score,
        verdicts=weakest.verdicts if complete else partial if found else whole.verdicts,
        found=tuple(scheme.points[at].text for at in found),
        missing=()
        if complete
        else tuple(p.text for at, p in enumerate(scheme.points) if at not in found),
        held=held,
        doubt=doubt,
    )
