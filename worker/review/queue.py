"""A question's held answers, scored as of now, and the next group of them for one marker."""

import time
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import delete, func, insert, or_, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from worker.grading import items
from worker.grading.priorities import Held, queue
from worker.grading.reasons import Reason
from worker.marking.intake import digest
from worker.marking.judging import status_of
from worker.review.desk import Desk, Place, Standing
from worker.store.tables import Answer, Claim, State, Status

MOST_AT_ONCE = 1000
CLAIM_SECONDS = 300
COMPLETING = 0.1  # what it is worth to give an attempt its grade, beside one wrong suggestion


@dataclass(frozen=True)
class Suggested:
    answer: Standing
    decision: items.Decision

    @property
    def acceptable(self) -> bool:
        """Unread, that is. What a guard holds, or was drawn for a check, must be read."""
        sound = self.decision.automatic or self.decision.reason is Reason.UNSURE
        untouched = self.answer.state != State.LEFT and not self.answer.apart
        return sound and untouched and self.decision.suggestion is not None


class Queue:
    def __init__(self, desk: Desk, key: str) -> None:
        self._desk = desk
        with desk.ledger() as session:
            everyone = desk.standings(session, Answer.question_key == key)
            unmarked = [one for one in everyone if one.place is Place.HELD or _is_open(one)]
            unmarked.sort(key=lambda one: (one.place is not Place.HELD, one.repeat_key))
            beyond, unmarked = unmarked[MOST_AT_ONCE:], unmarked[:MOST_AT_ONCE]
            self._case = desk.case(session, unmarked)
            self._unmarked_in = _unmarked_by_attempt(session, desk.quiz)
            job_is_coming = bool(desk.unsent(session))
        self.total = sum(one.place is not Place.SETTLED for one in everyone)
        self.waiting: list[Suggested] = []
        self._held: list[Held] = []
        decisions = self._case.decide(desk.grader, desk.access.mode)
        for one, answer, decision in zip(unmarked, self._case.answers, decisions, strict=True):
            status = status_of(one, decision, desk.access.mode)
            leaves = status is Status.AUTO and job_is_coming and one.state == State.HELD
            if status and not leaves:
                urgency = COMPLETING * one.blocks_grade / max(self._unmarked_in[one.attempt_id], 1)
                self.waiting.append(Suggested(one, decision))
                self._held.append(Held(answer, decision, urgency, one.apart))
        self.left = len(self.waiting) + sum(one.place is Place.HELD for one in beyond)

    def next_group(self, skipped: Collection[int] = (), first: int = 0) -> list[Suggested]:
        """Claims it. Empty when all that is left is skipped, or on other markers' screens."""
        groups = [
            [self.waiting[place] for place in group]
            for group in queue(self._desk.grader.reader, self._held, self._case.taught)
        ]
        groups.sort(key=lambda group: all(one.answer.id != first for one in group))
        taken = self._taken()
        for group in groups:
            ids = {one.answer.id for one in group}
            if ids.isdisjoint(skipped) and ids.isdisjoint(taken) and self._claim(ids):
                wordings = Counter(one.answer.text for one in group)
                return sorted(group, key=lambda one: (-wordings[one.answer.text], one.answer.text))
        return []

    def acceptable(self) -> list[Suggested]:
        taken = self._taken()
        return [one for one in self.waiting if one.acceptable and one.answer.id not in taken]

    def _taken(self) -> set[int]:
        others = Claim.teacher_id != self._desk.teacher, Claim.until > time.time()
        with self._desk.ledger() as session:
            return set(session.scalars(select(Claim.answer_id).where(*others)))

    def _claim(self, ids: Collection[int]) -> bool:
        now, teacher = time.time(), self._desk.teacher
        rows = [{"answer_id": n, "teacher_id": teacher, "until": now + CLAIM_SECONDS} for n in ids]
        try:
            with self._desk.ledger.begin() as session:
                over = or_(Claim.teacher_id == teacher, Claim.until <= now)
                session.execute(delete(Claim).where(over))
                session.execute(insert(Claim), rows)
        except IntegrityError:  # another marker was quicker
            return False
        return True


def fingerprint(suggestions: Sequence[Suggested]) -> str:
    """So that a teacher accepts just what was shown."""
    return digest(sorted((one.answer.id, one.decision.suggestion) for one in suggestions))


def _is_open(answer: Standing) -> bool:
    """A short answer that got no suggestion may get one from a later mark."""
    return answer.place is Place.SETTLED and answer.state == State.HELD


def _unmarked_by_attempt(session: Session, quiz: int) -> Counter[int]:
    held = Answer.state.in_([State.HELD, State.LEFT]), Answer.matched_fraction.is_(None)
    counts = select(Answer.attempt_id, func.count()).where(Answer.quiz_id == quiz, *held)
    return Counter(dict(session.execute(counts.group_by(Answer.attempt_id)).all()))
