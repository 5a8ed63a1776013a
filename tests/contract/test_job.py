"""The job, run by hand so that things can happen in the middle of it."""

from tests.contract.samples import RIGHT, STACK, VAGUE, slots
from tests.running import SECRET, free_port
from worker.marking.sweep import sweep
from worker.marking.update import update_quiz
from worker.moodle.replies import MoodleError
from worker.store.tables import Event, Quiz


def before_saving(monkeypatch, moodle, action):
    save = moodle.save

    def interrupted(*arguments):
        monkeypatch.undo()
        return action(lambda: save(*arguments))

    monkeypatch.setattr(moodle, "save", interrupted)


def test_the_ledger_says_how_each_mark_came_about(site, run, stored, grader):
    quiz = site.make_quiz([STACK])["quiz"]
    *_, third = site.submit(quiz, [(1, RIGHT), (2, VAGUE), (3, {STACK["text"]: "A pile."})])
    site.mark(quiz, third, 1, 0.5)
    run(quiz)
    ours, held, theirs = (answer.decision for answer in stored())
    assert (ours.status, ours.score, ours.reason) == ("auto", 1, "same_as_reference")
    assert (ours.model_version, ours.reference) == (grader.version, STACK["reference"])
    assert (held.status, held.published_at, held.teacher_id) == ("review", None, None)
    assert (theirs.status, theirs.score, theirs.teacher_id is None) == ("teacher", 0.5, False)


def test_a_teachers_mark_during_the_job_stays(site, moodle, run, stored, monkeypatch):
    quiz = site.make_quiz([STACK])["quiz"]
    first, _ = site.submit(quiz, [(1, RIGHT), (2, RIGHT)])
    before_saving(monkeypatch, moodle, lambda save: site.mark(quiz, first, 1, 0.3) or save())
    run(quiz)
    run(quiz)
    assert [(s["mark"], s["gradings"]) for s in slots(site, quiz)] == [(0.3, 1), (1, 1)]
    assert [answer.state for answer in stored()] == ["teacher", "published"]


def test_an_attempt_deleted_during_the_job_is_reported_and_erased(
    site, moodle, run, stored, monkeypatch, caplog
):
    quiz = site.make_quiz([STACK])["quiz"]
    ids = site.submit(quiz, [(1, RIGHT), (2, RIGHT), (3, RIGHT)])
    before_saving(monkeypatch, moodle, lambda save: site.delete_attempt(quiz, ids[1]) or save())
    run(quiz)
    assert [slot["mark"] for slot in slots(site, quiz)] == [1, 1]
    assert f"attempt {ids[1]}, slot 1: mark not saved: gone" in caplog.text
    run(quiz)
    assert [answer.attempt_id for answer in stored()] == [ids[0], ids[2]]


def test_a_lost_reply_leads_to_one_step(site, moodle, run, stored, monkeypatch):
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT)])

    def lose_reply(save):
        save()
        raise MoodleError("timed out", passing=True)

    before_saving(monkeypatch, moodle, lose_reply)
    run(quiz)
    assert ([a.state for a in stored()], stored(Quiz)[0].last_error) == (["owed"], "timed out")
    assert stored(Event)
    run(quiz)
    assert [(a.state, len(a.decisions)) for a in stored()] == [("published", 1)]
    assert slots(site, quiz)[0]["gradings"] == 1


def test_ten_copies_of_an_event_make_one_step(site, run, stored):
    quiz = site.make_quiz([STACK])["quiz"]
    ids = site.submit(quiz, [(1, RIGHT)])
    run(quiz, *ids * 10)
    run(quiz, *ids)
    assert (slots(site, quiz)[0]["gradings"], stored(Event)) == (1, [])


def test_a_teachers_mark_settles_repeats_in_the_course_but_not_beyond(site, run):
    made = site.make_quiz([STACK])
    quiz = made["quiz"]
    first, _ = site.submit(quiz, [(1, VAGUE), (2, VAGUE)])
    run(quiz)
    site.mark(quiz, first, 1, 0.25)
    run(quiz, first)
    assert [(s["mark"], s["automatic"]) for s in slots(site, quiz)] == [(0.25, False), (0.25, True)]
    for course, mark in (made["course"], 0.25), (None, None):
        again = site.make_quiz([STACK], course=course)["quiz"]
        site.submit(again, [(3, VAGUE)])
        run(again)
        assert slots(site, again)[0]["mark"] == mark


def test_suggest_only_and_short_answers_write_nothing(site, run, stored):
    short = {"text": "Which organelle makes ATP?", "accepted": ["The mitochondrion"]}
    for questions, mode in ([STACK], "suggest"), ([short], "everything"):
        quiz = site.make_quiz(questions, markingmode=mode)["quiz"]
        site.submit(quiz, [(1, RIGHT | {short["text"]: "The mitochondrion."})])
        run(quiz)
        assert slots(site, quiz)[0]["gradings"] == 0
        assert stored()[-1].decision.status == "suggested"


def test_a_wrong_short_answer_gets_no_suggestion(site, run, stored):
    short = {"text": "Which organelle makes ATP?", "accepted": ["mitochondrion"]}
    quiz = site.make_quiz([short], markingmode="everything")["quiz"]
    texts = ["nucleus", "mitochondrion", "It is the mitochondrion"]
    site.submit(quiz, [(n, {short["text"]: text}) for n, text in enumerate(texts, 1)])
    run(quiz)
    assert [a.decision and a.decision.status for a in stored()] == [None, None, "suggested"]


def test_a_new_reference_marks_held_answers_and_leaves_published_ones(site, run):
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT), (2, VAGUE)])
    run(quiz)
    site.edit_reference(quiz, 1, VAGUE[STACK["text"]])
    run(quiz)
    assert [(slot["mark"], slot["gradings"]) for slot in slots(site, quiz)] == [(1, 1), (1, 1)]


def test_the_sweep_mends_a_lost_event_and_erases_a_deleted_quiz(
    site, ledger, moodle, grader, stored
):
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT)])

    def swept():
        sweep(ledger, moodle)
        owed = any(event.quiz_id == quiz for event in stored(Event))
        update_quiz(ledger, moodle, grader, quiz)
        return owed

    assert [swept(), swept(), swept()][-1] is False
    assert slots(site, quiz)[0]["mark"] == 1
    site.delete_quiz(quiz)
    assert swept()
    assert stored() == []


def test_events_wait_in_the_outbox_while_the_service_is_down(site):
    site.connect(f"http://127.0.0.1:{free_port()}", SECRET)
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT)])
    waiting = site.waiting_events(quiz)
    site.deliver()
    assert site.waiting_events(quiz) == waiting > 0
