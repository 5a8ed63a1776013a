"""In whatever order things happen, one more run leaves the ledger equal to Moodle."""

import tempfile
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import update

from tests.contract.samples import STACK
from tests.drill.audit import faults
from tests.moodle_sites.stand_in import StandIn
from tests.running import ledger_in
from worker.marking.update import update_quiz
from worker.moodle.client import Moodle
from worker.moodle.replies import MoodleError
from worker.store.tables import Event
from worker.store.work import owe

TEXTS = [STACK["reference"], "A pile of plates.", "<p><br></p>"]
HAPPENINGS = ["submit", "submit", "mark", "delete", "edit", "stop", "go", "run", "run", "lose"]
steps = st.lists(st.tuples(st.sampled_from(HAPPENINGS), st.integers(0, 5)), max_size=14)


class Eventful(Moodle):
    """Lets one thing happen between reading and saving, and can lose the reply."""

    meanwhile, loses = None, False

    def save(self, quiz, marks):
        self.meanwhile()
        saved = super().save(quiz, marks)
        if self.loses:
            raise MoodleError("The reply was lost.", passing=True)
        return saved


@settings(max_examples=40)
@given(steps=steps)
def test_every_answer_ends_marked_once_or_held(grader, steps):
    site, folder = StandIn(), tempfile.TemporaryDirectory()
    ledger, moodle = ledger_in(folder.name), Eventful(site.url, site.token)
    people = SimpleNamespace(quizzes=[site.make_quiz([STACK])], marks={})
    quiz, coming, students = people.quizzes[0]["quiz"], iter(steps), iter(range(1, 99))

    def happen(kind, pick):
        attempts = list(site.quizzes[quiz].attempts)
        if kind == "submit":
            site.submit(quiz, [(next(students), {STACK["text"]: TEXTS[pick % len(TEXTS)]})])
        elif kind == "mark" and attempts:
            place = quiz, attempts[pick % len(attempts)], 1
            if place not in people.marks:
                site.mark(*place, people.marks.setdefault(place, 0.3))
        elif kind == "delete" and attempts:
            site.delete_attempt(quiz, attempts[pick % len(attempts)])
        elif kind == "edit":
            site.edit_reference(quiz, 1, TEXTS[pick % 2])
        elif kind in ("stop", "go"):
            site.stop_marking(kind == "stop")
        elif kind in ("run", "lose"):
            moodle.loses = kind == "lose"
            with ledger.begin() as session:
                owe(session, [("test", quiz, None)])
                session.execute(update(Event).values(due_at=0))
            update_quiz(ledger, moodle, grader, quiz)

    moodle.meanwhile = lambda: happen(*next(coming, ("nothing", 0)))
    for step in coming:
        happen(*step)
    for kind in ("go", "run", "run"):
        happen(kind, 0)
    found = faults(site, ledger, people)
    site.stop()
    folder.cleanup()
    assert found == []
