import pytest

from tests.contract.samples import RIGHT, STACK, marks_for, read, slots
from worker.moodle.client import Moodle
from worker.moodle.messages import Saved
from worker.moodle.replies import MoodleError


@pytest.fixture
def quiz(site):
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT)])
    return quiz


def test_only_quizzes_that_are_switched_on_are_listed(site, moodle, quiz):
    off = site.make_quiz([STACK], markingmode="off")["quiz"]
    listed = [one.id for one in moodle.quizzes().quizzes]
    assert quiz in listed
    assert off not in listed
    assert moodle.quizzes([off]).quizzes[0].mode == "off"


def test_a_deleted_quiz_is_reported_gone(site, moodle, quiz):
    site.delete_quiz(quiz)
    assert moodle.quizzes([quiz]).gone == [quiz]


def test_answers_arrive_as_the_student_wrote_them(site, moodle):
    short = {"text": "Which holds?", "accepted": ["a<b"]}
    quiz = site.make_quiz([STACK | {"maxmark": 7}, short])["quiz"]
    written = "<p><b>10<sup>3</sup></b> caf\u00e9 \U0001f600</p>"
    site.submit(quiz, [(1, {STACK["text"]: written, short["text"]: "a<b"})])
    page = read(moodle, quiz)
    essay, word = page.attempts[0].answers
    assert (essay.text, essay.maxmark, essay.needsgrading, essay.fraction) == (
        written,
        7,
        True,
        None,
    )
    assert (word.text, word.needsgrading, word.fraction) == ("a&lt;b", False, 1)
    questions = {question.id: question for question in page.questions}
    assert questions[essay.question].graderinfo == STACK["reference"]
    assert questions[word.question].accepted == ["a<b"]


def test_no_answer_and_an_untouched_template_need_no_mark(site, moodle):
    quiz = site.make_quiz([STACK | {"template": "<p>Answer:</p>"}])["quiz"]
    texts = ["", "<p>Answer:</p>", "<p><br></p>"]
    site.submit(quiz, [(n, {STACK["text"]: text}) for n, text in enumerate(texts, 1)])
    assert [one.answers[0].needsgrading for one in read(moodle, quiz).attempts] == [
        False,
        False,
        True,
    ]


def test_a_mark_reaches_the_attempt_the_quiz_grade_and_the_gradebook(site, moodle):
    questions = [STACK | {"text": f"Q{worth}", "maxmark": worth} for worth in (0.5, 7, 0)]
    quiz = site.make_quiz(questions, grade=30)["quiz"]
    site.submit(quiz, [(1, {question["text"]: "text" for question in questions})])
    saved = moodle.save(quiz, marks_for(read(moodle, quiz), 0.7))
    assert saved.results == ["saved", "saved", "invalid"]
    results = site.results(quiz)
    assert [slot["mark"] for slot in slots(site, quiz)] == pytest.approx([0.35, 4.9, None])
    assert results["attempts"][0]["sumgrades"] == pytest.approx(5.25)
    assert results["students"] == [pytest.approx({"student": 1, "grade": 21, "gradebook": 21})]


@pytest.mark.parametrize("fraction", [float("nan"), -0.1, 1.00001])
def test_a_bad_mark_is_refused(site, moodle, quiz, fraction):
    assert moodle.save(quiz, marks_for(read(moodle, quiz), fraction)).results == ["invalid"]
    assert slots(site, quiz)[0]["needsgrading"]


def test_a_repeated_write_adds_no_step_and_no_event(site, moodle, quiz):
    marks, events = marks_for(read(moodle, quiz)), site.waiting_events(quiz)
    assert [moodle.save(quiz, marks).results for _ in range(2)] == [["saved"], ["already"]]
    assert slots(site, quiz)[0]["gradings"] == 1
    assert site.waiting_events(quiz) == events


def test_a_teachers_mark_made_after_our_read_stays(site, moodle, quiz):
    page = read(moodle, quiz)
    site.mark(quiz, page.attempts[0].id, 1, 0.25)
    assert moodle.save(quiz, marks_for(page)).results == ["marked"]
    answer = read(moodle, quiz).attempts[0].answers[0]
    assert (answer.fraction, answer.marker) == (0.25, None)
    assert answer.grader is not None


def test_a_teachers_override_of_our_mark_is_the_teachers(site, moodle, quiz):
    page = read(moodle, quiz)
    moodle.save(quiz, marks := marks_for(page))
    assert read(moodle, quiz).attempts[0].answers[0].marker == marks[0].marker
    site.mark(quiz, page.attempts[0].id, 1, 0.5)
    answer = read(moodle, quiz).attempts[0].answers[0]
    assert (answer.fraction, answer.marker, answer.grader is None) == (0.5, None, False)


@pytest.mark.parametrize("stale", [{"hash": "0" * 64}, {"sequence": 99}, {"question": 1}])
def test_a_mark_for_another_state_of_the_answer_is_refused(moodle, quiz, stale):
    assert moodle.save(quiz, marks_for(read(moodle, quiz), **stale)).results == ["changed"]


def test_one_deleted_attempt_does_not_stop_the_others(site, moodle, quiz):
    second, _ = site.submit(quiz, [(2, RIGHT), (3, RIGHT)])
    marks = marks_for(read(moodle, quiz))
    site.delete_attempt(quiz, second)
    assert moodle.save(quiz, marks).results == ["saved", "gone", "saved"]
    assert next(moodle.answers(quiz, [second])).gone == [second]


def test_an_attempt_of_another_quiz_cannot_be_read_or_marked(site, moodle, quiz):
    other = site.make_quiz([STACK])["quiz"]
    page = read(moodle, quiz)
    assert next(moodle.answers(other, [page.attempts[0].id])).attempts == []
    assert moodle.save(other, marks_for(page)).results == ["gone"]


def test_suggest_only_takes_no_marks(site, moodle, quiz):
    site.configure(quiz, markingmode="suggest")
    assert moodle.save(quiz, marks_for(read(moodle, quiz))).results == ["notdue"]


def test_attempts_from_before_switching_on_are_due_only_on_request(site, moodle):
    quiz = site.make_quiz([STACK], markingmode="off")["quiz"]
    site.submit(quiz, [(1, RIGHT)])
    assert site.waiting_events(quiz) == 0
    site.configure(quiz, markingmode="confident")
    assert not read(moodle, quiz).attempts[0].due
    site.configure(quiz, earlier=1)
    assert read(moodle, quiz).attempts[0].due


def test_closing_is_per_student_and_a_quiz_can_open_again(site, moodle):
    quiz = site.make_quiz([STACK], moment="close")["quiz"]
    site.submit(quiz, [(1, RIGHT), (2, RIGHT)])
    site.set_close(quiz, 3600, student=2)
    for closes_in, due in (3600, [False, False]), (-600, [True, False]), (3600, [False, False]):
        site.set_close(quiz, closes_in)
        assert [attempt.due for attempt in read(moodle, quiz).attempts] == due
    assert moodle.save(quiz, marks_for(read(moodle, quiz))).results == ["notdue"] * 2


@pytest.mark.parametrize(("feedback", "shown"), [("mark", 0), ("found", 1), ("missing", 2)])
def test_feedback_follows_the_quizs_setting_and_stays_text(site, moodle, quiz, feedback, shown):
    site.configure(quiz, feedback=feedback)
    moodle.save(quiz, marks_for(read(moodle, quiz), found=["<b>one"], missing=["<b>two"]))
    comment = slots(site, quiz)[0]["comment"]
    assert "automatically" in comment
    assert ["&lt;b&gt;one" in comment, "&lt;b&gt;two" in comment] == [shown > 0, shown > 1]


def test_a_regrade_brings_the_new_reference_and_keeps_marks(site, moodle, quiz):
    moodle.save(quiz, marks := marks_for(read(moodle, quiz), 0.5))
    before = moodle.revisions(quiz)
    site.edit_reference(quiz, 1, "Last in, first out.")
    page = read(moodle, quiz)
    answer = page.attempts[0].answers[0]
    assert page.questions[0].graderinfo == "Last in, first out."
    assert (answer.fraction, answer.marker, answer.grader) == (0.5, marks[0].marker, None)
    assert moodle.revisions(quiz) != before


def test_a_wrong_token_and_a_missing_function_name_their_fix(site, moodle):
    with pytest.raises(MoodleError, match="QUIZMARK_MOODLE_TOKEN"):
        Moodle(site.url, "f" * 32).quizzes()
    with pytest.raises(MoodleError, match="Install or upgrade"):
        moodle.call("no_such_function", Saved)
