"""What must hold when the drill is over."""

from sqlalchemy import func, select

from worker.store.tables import UNSENT, Answer, Approval, Decision, Event, Failure


def is_quiet(ledger):
    unsent = select(func.count(Approval.id)).where(Approval.stage.in_(UNSENT))
    with ledger() as session:
        return not session.scalar(select(func.count(Event.id))) and not session.scalar(unsent)


def faults(site, ledger, people):
    place = Answer.quiz_id, Answer.attempt_id, Answer.slot
    current = (Decision.answer_id == Answer.id) & Decision.current
    with ledger() as session:
        rows = session.execute(
            select(*place, Answer.state, Decision.score).outerjoin(Decision, current)
        )
        stored = {tuple(row[:3]): row[3:] for row in rows}
        found = [f"set aside: {one.reason}" for one in session.scalars(select(Failure))]
    for made in people.quizzes:
        results = site.results(made["quiz"])
        for attempt, student in zip(results["attempts"], results["students"], strict=True):
            for slot, answer in enumerate(attempt["slots"], 1):
                place = made["quiz"], attempt["id"], slot
                faulty = _fault(answer, slot, stored.pop(place, None), people.marks.get(place, 0))
                found += [f"{place}: {faulty}"] * bool(faulty)
            if not _totals_agree(attempt, student):
                found.append(f"attempt {attempt['id']}: the total or the gradebook is off")
    return found + [f"{place}: only in the ledger" for place in stored]


def _fault(answer, maximum, stored, by_teacher):
    mark, is_teachers = answer["mark"], answer["mark"] is not None and not answer["automatic"]
    if by_teacher and not (is_teachers and _same(mark, by_teacher)):
        return f"a teacher's mark of {by_teacher} has become {mark}"
    if answer["gradings"] > 1 + is_teachers:
        return "marked more than once"
    if stored is None:
        return "never read"
    state = "held" if mark is None else "teacher" if is_teachers else "published"
    if stored[0] != state or not (mark is None or _same(mark, stored[1] * maximum)):
        return f"Moodle has {state} {mark}, the ledger {stored}"
    return None


def _totals_agree(attempt, student):
    marks = [answer["mark"] for answer in attempt["slots"]]
    if None in marks:
        return attempt["sumgrades"] is student["gradebook"] is None
    most = sum(range(len(marks) + 1))
    totals = attempt["sumgrades"], (student["gradebook"] or 0) * most / 10
    return all(total is not None and _same(total, sum(marks)) for total in totals)


def _same(one, other):
    return abs(one - other) < 1e-3
