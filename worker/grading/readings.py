"""Reads answers beside their question, before anything is learned from the teacher."""

import threading
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from cachetools import LRUCache
from rapidfuzz.distance import Indel

from worker.grading import tricks
from worker.grading.fits import Fit
from worker.grading.guards import BELIEVED
from worker.grading.items import Question
from worker.grading.language import is_english
from worker.grading.model import LONGEST_TEXT, Model
from worker.grading.points import fit_scheme
from worker.grading.quantities import read_quantity
from worker.grading.reasons import Reason
from worker.grading.references import BY_HAND, Scheme, UnclearReferenceError, read_schemes
from worker.grading.repeats import normal_form
from worker.grading.spelling import speller
from worker.grading.statements import statement
from worker.grading.text import flatten

CHARACTERS_KEPT = 2_000_000  # about 40 MB: 5,000 answers of a line, or 1,500 of 150 words
LONGEST_CHARACTERS = 12 * LONGEST_TEXT


@dataclass(frozen=True)
class Reading:
    fit: Fit | None = None  # None: the model cannot read it
    certain: Reason | None = None  # it earns full marks by rule
    held: Reason | None = None  # a guard holds it in every mode


def _size(reading: Reading) -> int:
    return 300 + (len(reading.fit.answer.text) if reading.fit else 0)


class Reader:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._kept: LRUCache[tuple[Question, str], Reading] = LRUCache(CHARACTERS_KEPT, _size)
        self._lock = threading.Lock()  # the pages and the job share what was read

    def read(self, question: Question, texts: Collection[str]) -> dict[str, Reading]:
        with self._lock:
            readings = {text: one for text in texts if (one := self._kept.get((question, text)))}
        if new := [text for text in dict.fromkeys(texts) if text not in readings]:
            fresh = _Asked(question, self._model).read(new)
            with self._lock:
                self._kept.update({(question, text): one for text, one in fresh.items()})
            readings |= fresh
        return readings

    def fault(self, question: Question) -> Reason | None:
        """Why every answer to it would be held."""
        return _Asked(question, self._model).fault


def _likeness_to_reference(fit: Fit) -> float:
    return Indel.normalized_similarity(fit.answer.terms, statement(fit.reference).terms)


class _Asked:
    """One question, made ready for many answers."""

    def __init__(self, question: Question, model: Model) -> None:
        self.model = model
        self.question = statement(flatten(question.text)[-LONGEST_CHARACTERS:])
        self.whole = statement(
            " ".join([self.question.text, *question.references])[:LONGEST_CHARACTERS]
        )
        self.given = frozenset(self.whole.words)
        self.references = question.references
        self.schemes: tuple[Scheme, ...] = ()
        self.fault = self._read_references()

    def _read_references(self) -> Reason | None:
        if any(one.lower().startswith(BY_HAND.lower()) for one in self.references):
            return Reason.OPEN_QUESTION
        if any(len(reference) > LONGEST_CHARACTERS for reference in self.references):
            return Reason.TOO_LONG
        try:
            self.schemes = read_schemes(self.references)
        except UnclearReferenceError:
            return Reason.UNCLEAR_REFERENCE
        if not self.schemes:
            return Reason.NO_REFERENCE
        if max(map(len, self.model.pieces([s.text for s in self.schemes]))) > LONGEST_TEXT:
            return Reason.TOO_LONG
        return None if is_english(self.whole, self.model.knows) else Reason.OTHER_LANGUAGE

    @cached_property
    def copies(self) -> set[str]:
        """The texts that repeat a reference."""
        texts = [scheme.text for scheme in self.schemes]
        return set(map(normal_form, [*texts, *self.references] if self.schemes else []))

    def read(self, texts: list[str]) -> dict[str, Reading]:
        readings = {text: Reading(held=held) for text in texts if (held := self._unreadable(text))}
        if readable := [text for text in texts if text not in readings]:
            readings |= self._fitted(readable)
        for text in texts:
            if certain := self._certain(text):
                readings[text] = Reading(readings[text].fit, certain)
        return readings

    def _unreadable(self, text: str) -> Reason | None:
        if self.fault:
            return self.fault
        if len(text) > LONGEST_CHARACTERS:
            return Reason.TOO_LONG
        if tricks.mixes_alphabets(text, self.whole.text):
            return Reason.MIXED_ALPHABETS
        english = is_english(statement(flatten(text)), self.model.knows, self.given)
        return None if english else Reason.OTHER_LANGUAGE

    def _fitted(self, texts: list[str]) -> dict[str, Reading]:
        spell = speller(self.whole, self.model.knows)
        plain = {text: tricks.without_pleas(text, self.whole.text) for text in texts}
        spelled = [spell(plain[text]) for text in texts]
        pieces = self.model.pieces(list(map(flatten, spelled)))
        answers = {
            text: (mended, ids)
            for text, mended, ids in zip(texts, spelled, pieces, strict=True)
            if len(ids) <= LONGEST_TEXT
        }
        fits = [
            fit_scheme(self.model, self.question, one, [*answers.values()]) for one in self.schemes
        ]
        readings = dict.fromkeys(texts, Reading(held=Reason.TOO_LONG))
        for text, *choices in zip(answers, *fits, strict=True):
            fit = self._best(choices)
            held = Reason.ADDRESSES_MARKER if plain[text] != text else fit.held
            fit.score *= BELIEVED.get(fit.held, 1) if fit.held else 1
            readings[text] = Reading(fit, held=held)
        return readings

    def _best(self, fits: list[Fit]) -> Fit:
        """The best fit. An answer that one reference accepts may well differ from another."""
        best = fits[0]
        if len(fits) > 1:
            best = max(fits, key=lambda f: f.score - (0.1 if f.held else 0.05 if f.doubt else 0))
            # But a trick played on the nearest reference is not excused by a looser fit to another.
            nearest = max(fits, key=_likeness_to_reference)
            best = nearest if nearest.held else best
        best.consensus = sum(fit.weakest for fit in fits) / len(fits)
        for refused in map(statement, self.schemes[0].refused):
            if refused.topics and refused.topics <= best.answer.topics:
                best.held = Reason.REFUSED_ANSWER
        return best

    def _certain(self, text: str) -> Reason | None:
        if len(text) > LONGEST_CHARACTERS:
            return None
        if normal_form(text) in self.copies:
            return Reason.SAME_AS_REFERENCE
        ranges = [s.points[0].quantity for s in self.schemes if len(s.points) == 1]
        if any(ranges) and (given := read_quantity(text)):
            return (
                Reason.RIGHT_NUMBER if any(one and one.accepts(given) for one in ranges) else None
            )
        return None
