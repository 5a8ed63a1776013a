"""Decides answers. The service and `quizmark grade` both come through here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from worker.grading import policy
from worker.grading.classmates import class_key
from worker.grading.estimator import Estimator
from worker.grading.items import Answer, Decision, Marked, Question, Verdict
from worker.grading.model import Model
from worker.grading.readings import Reader
from worker.grading.reasons import Reason
from worker.grading.repeats import repeat_key, without_template
from worker.grading.suggestions import in_steps

READ_AT_ONCE = 1000  # so that memory does not grow with the class
LARGE_CLASS = 100
SPOT_CHECKED = 0.03
Repeat = tuple[Question, str]


class Grader:
    def __init__(self, model: Model) -> None:
        self.version = model.version
        self.calibration = model.calibration
        self.reader = Reader(model)

    def grade(
        self,
        answers: Sequence[Answer],
        *,
        taught: Sequence[Marked] = (),
        published: Sequence[Marked] = (),
        classmates: Sequence[Answer] | None = None,
        class_sizes: Mapping[Question, int] | None = None,
        everything: bool = False,
    ) -> list[Decision]:
        """Unless told otherwise, the class is these answers and those marked in this quiz."""
        if classmates is None:
            classmates = [*answers, *(one.answer for one in taught if one.in_this_quiz)]
        sizes = class_sizes or Counter(answer.question for answer in classmates)
        estimator = Estimator(self.reader, self.calibration, taught, classmates)
        repeats = [(answer.question, repeat_key(answer)) for answer in answers]
        decided: dict[Repeat, Decision] = {}
        for question, texts in _distinct(answers, repeats).items():
            is_large, rest = sizes[question] >= LARGE_CLASS, iter(texts.items())
            while some := dict(islice(rest, READ_AT_ONCE)):
                for key, decision in self._decide(estimator, question, some, everything).items():
                    if is_large and _is_spot_checked(question, key, decision):
                        decision = withheld(decision, Reason.SPOT_CHECK)
                    decided[question, key] = decision
        by_teacher, by_us = _marks(taught), _marks(published)
        return [
            _unseen(decided[repeat], answer.unseen)
            if answer.unseen
            else _following(decided[repeat], by_teacher[repeat], by_us[repeat])
            for answer, repeat in zip(answers, repeats, strict=True)
        ]

    def _decide(
        self, estimator: Estimator, question: Question, texts: dict[str, str], everything: bool
    ) -> dict[str, Decision]:
        readings = self.reader.read(question, list(filter(None, texts.values())))
        fits = {text: reading.fit for text, reading in readings.items() if reading.fit}
        estimates = dict(zip(fits, estimator.estimate(question, list(fits.values())), strict=True))

        def decide(text: str) -> Decision:
            if not text:
                return Decision(True, 0.0, Reason.BLANK)
            reading = readings[text]
            if reading.certain and reading.fit:
                return policy.full_marks(reading.fit, reading.certain)
            if reading.certain:
                return Decision(True, 1.0, reading.certain, Verdict.CORRECT, question.references[0])
            if not reading.fit:
                return Decision(False, None, reading.held or Reason.UNSURE, risk=1)
            if reading.held:
                return policy.held(reading.fit, estimates[text], reading.held)
            if everything:
                return policy.best_estimate(reading.fit, estimates[text])
            return policy.when_confident(reading.fit, estimates[text], estimator.gate.threshold)

        return {key: decide(text) for key, text in texts.items()}


def withheld(decision: Decision, reason: Reason) -> Decision:
    return replace(decision, automatic=False, reason=reason, proposed=decision.suggestion)


def _distinct(
    answers: Sequence[Answer], repeats: Sequence[Repeat]
) -> dict[Question, dict[str, str]]:
    """One text for each set of repeats, so that all of them get one mark."""
    texts: dict[Question, dict[str, str]] = defaultdict(dict)
    for answer, (question, key) in zip(answers, repeats, strict=True):
        text = without_template(answer)
        texts[question][key] = min(text, texts[question].get(key, text))
    return texts


def _marks(marked: Iterable[Marked]) -> dict[Repeat, set[float]]:
    marks = defaultdict(set)
    for one in marked:
        if not one.answer.unseen:
            marks[one.answer.question, repeat_key(one.answer)].add(round(one.fraction, 7))
    return marks


def _following(decision: Decision, by_teacher: set[float], by_us: set[float]) -> Decision:
    """A repeat takes the mark that the same answer already has."""
    marks = by_teacher | by_us
    if not marks:
        return decision
    if max(marks) - min(marks) > 1e-4:
        believed = by_teacher or by_us
        mean = sum(believed) / len(believed)
        held = withheld(decision, Reason.MARKS_CONFLICT)
        return replace(held, score=mean, proposed=in_steps(mean), confidence=0, risk=1)
    mark, reason = max(marks), Reason.SAME_AS_MARKED if by_teacher else Reason.SAME_AS_PUBLISHED
    if decision.automatic and decision.score == mark:
        return replace(decision, reason=reason)
    # The model's findings are dropped, since they might contradict this mark.
    verdict = Verdict.CORRECT if mark == 1 else Verdict.PARTIAL if mark else None
    return Decision(True, mark, reason, verdict, decision.reference)


def _unseen(decision: Decision, reason: Reason) -> Decision:
    if decision.reason is Reason.BLANK:
        return Decision(False, None, reason, risk=1)
    return replace(withheld(decision, reason), confidence=0, risk=1)


def _is_spot_checked(question: Question, key: str, decision: Decision) -> bool:
    """By hash, so that deciding again does not draw again."""
    if decision.reason is not Reason.CONFIDENT:
        return False
    return int(class_key(question.text + key)[:8], 16) / 16**8 < SPOT_CHECKED
