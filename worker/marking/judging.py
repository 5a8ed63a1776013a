"""Puts stored answers before the grader. The job and the pages both come through here."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from worker.grading import items
from worker.grading.grader import Grader, withheld
from worker.grading.reasons import Reason
from worker.moodle.messages import Mode
from worker.store import precedents
from worker.store.tables import Answer, Status, Written, for_grader

LIKELY_RIGHT = 0.7


class Stored(Written, Protocol):
    @property
    def question_key(self) -> str: ...
    @property
    def repeat_key(self) -> str: ...
    @property
    def apart(self) -> str | None: ...
    @property
    def matched_fraction(self) -> float | None: ...


class Case:
    """Some answers of one quiz, with all that bears on them.

    `unsent` has what teachers did that Moodle does not yet hold: a mark, or None for a withdrawal.
    """

    def __init__(
        self,
        session: Session,
        quiz: int,
        course: int,
        stored: Sequence[Stored],
        unsent: Mapping[int, items.Marked | None] | None = None,
    ) -> None:
        keys, repeats = {one.question_key for one in stored}, {one.repeat_key for one in stored}
        questions, unsent = precedents.questions(session, quiz, keys), unsent or {}
        self._stored = stored
        self.answers = [for_grader(one, questions[one.question_key]) for one in stored]
        taught = {**precedents.taught(session, quiz, course, keys, repeats), **unsent}
        self.taught = list(filter(None, taught.values()))
        published = precedents.published(session, quiz, repeats)
        self._published = [mark for number, mark in published.items() if number not in unsent]
        self._classmates = [
            items.Answer(question, text)
            for key, question in questions.items()
            for text in precedents.classmates(session, quiz, key)
        ]
        sizes = select(Answer.question_key, func.count()).group_by(Answer.question_key)
        sizes = sizes.where(Answer.quiz_id == quiz, Answer.question_key.in_(keys))
        self._sizes = {questions[key]: size for key, size in session.execute(sizes)}

    def decide(self, grader: Grader, mode: Mode, *, afresh: bool = False) -> list[items.Decision]:
        """`afresh`: as if no automatic mark had been published."""
        decisions = grader.grade(
            self.answers,
            taught=self.taught,
            published=() if afresh else self._published,
            classmates=self._classmates,
            class_sizes=self._sizes,
            everything=mode is Mode.EVERYTHING,
        )
        return [
            withheld(decision, Reason.TAKEN_OUT) if one.apart and decision.automatic else decision
            for one, decision in zip(self._stored, decisions, strict=True)
        ]


def status_of(answer: Stored, decision: items.Decision, mode: Mode) -> Status | None:
    """None: Moodle's own mark for a short answer stands."""
    if answer.matched_fraction is not None:
        # Credit on a short answer would outlive a regrade, so it is only ever suggested.
        by_teacher = decision.reason is Reason.SAME_AS_MARKED
        right = decision.verdict is items.Verdict.CORRECT and (decision.score or 0) >= LIKELY_RIGHT
        raises = (by_teacher or right) and (decision.score or 0) > answer.matched_fraction
        return Status.SUGGESTED if raises else None
    if not decision.automatic:
        return Status.REVIEW
    return Status.SUGGESTED if mode is Mode.SUGGEST else Status.AUTO
