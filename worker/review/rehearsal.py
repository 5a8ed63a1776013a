"""How Quizmark would have done on answers that people marked. Nothing is written anywhere."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from worker.grading import items
from worker.grading.calibration import A_FIFTH
from worker.marking.intake import as_seen, question_key
from worker.moodle.questions import as_question
from worker.review.desk import Desk
from worker.review.overview import Agreement
from worker.store import precedents

MOST_ANSWERS = 3000
MARKED_FIRST = 5


@dataclass
class Tally:
    automatic: Agreement = field(default_factory=Agreement)
    suggested: Agreement = field(default_factory=Agreement)
    answers: int = 0


@dataclass(frozen=True)
class Rehearsal:
    unaided: Tally
    taught: Tally  # after the first few marks of each question
    questions: dict[items.Question, Tally]
    misses: list[tuple[items.Marked, items.Decision]]


def rehearse(desk: Desk) -> Rehearsal:
    marked = list(islice(_marked_by_hand(desk), MOST_ANSWERS))
    found = Rehearsal(Tally(), Tally(), defaultdict(Tally), [])
    first, rest = list[items.Marked](), list[items.Marked]()
    for one, decision in zip(marked, desk.grader.grade([m.answer for m in marked]), strict=True):
        of_question = found.questions[one.answer.question]
        (first if of_question.answers < MARKED_FIRST else rest).append(one)
        _count(found.unaided, one, decision)
        _count(of_question, one, decision)
        if decision.automatic and abs((decision.score or 0) - one.fraction) > A_FIFTH:
            found.misses.append((one, decision))
    decisions = desk.grader.grade([one.answer for one in rest], taught=first)
    for one, decision in zip(rest, decisions, strict=True):
        _count(found.taught, one, decision)
    return found


def _count(tally: Tally, marked: items.Marked, decision: items.Decision) -> None:
    tally.answers += 1
    if decision.suggestion is not None:
        kind = tally.automatic if decision.automatic else tally.suggested
        kind.add(decision.suggestion, marked.fraction)


def _marked_by_hand(desk: Desk) -> Iterator[items.Marked]:
    for page in desk.moodle.answers(desk.quiz, desk.moodle.revisions(desk.quiz), desk.teacher):
        essays = {one.id: as_question(one) for one in page.questions if one.type == "essay"}
        keys = {number: question_key(one) for number, one in essays.items()}
        with desk.ledger() as session:
            stored = precedents.questions(session, desk.quiz, set(keys.values()))
        for attempt in page.attempts:
            for one in attempt.answers:
                if one.question in essays and one.grader is not None and one.fraction is not None:
                    question = stored.get(keys[one.question], essays[one.question])
                    answer = items.Answer(question, *as_seen(one))
                    yield items.Marked(answer, one.fraction, attempt.student)
