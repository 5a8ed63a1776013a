"""Marking on the pages, and what Moodle then holds."""

import pytest

from tests.contract.samples import RIGHT, STACK, VAGUE, slots
from worker.moodle.replies import MoodleError

PILE, OTHER = "It is a pile of plates.", "Something with wheels."


def said(*texts):
    return [(number, {STACK["text"]: text}) for number, text in enumerate(texts, 1)]


def marks(site, made):
    return [slot["mark"] for slot in slots(site, made["quiz"])]


@pytest.fixture
def class_of(site, run):
    def class_of(*texts, question=STACK, **settings):
        made = site.make_quiz([question], **settings)
        made["attempts"] = site.submit(made["quiz"], said(*texts))
        run(made["quiz"])
        return made

    return class_of


def test_a_group_is_marked_at_once_in_the_teachers_name(site, class_of, visit, run):
    made = class_of(PILE, PILE, "it is the pile of plates", OTHER, question=STACK | {"maxmark": 7})
    teacher = visit(made).follow("Mark 4")
    assert "3 answers that say the same" in teacher.text
    teacher.press("Give it", other="2,5", comment="<b>Which</b> end?")
    assert teacher.texts(".answer") == [OTHER]
    run(made["quiz"])
    *group, last = slots(site, made["quiz"])
    assert [(round(one["mark"], 5), one["by"], one["automatic"]) for one in group] == [
        (2.5, teacher.teacher, False)
    ] * 3
    assert "&lt;b&gt;Which" in group[0]["comment"]
    assert last["needsgrading"]
    assert site.results(made["quiz"])["students"][0]["gradebook"] == pytest.approx(25 / 7, 1e-4)


def test_an_answer_taken_out_keeps_no_mark_of_its_group(site, class_of, visit, run):
    made = class_of(PILE, PILE, PILE)
    teacher = visit(made).follow("Mark 3").press("Take out").press("1")
    run(made["quiz"])
    assert marks(site, made) == [None, 1, 1]
    assert "took the answer out" in teacher.get().follow("Mark 1").text


@pytest.mark.parametrize("sent", [False, True])
def test_undo_leaves_the_answer_unmarked(site, class_of, visit, run, sent):
    made = class_of(PILE)
    teacher = visit(made).follow("Mark 1").press("1")
    if sent:
        run(made["quiz"])
    assert teacher.press("Undo").texts(".answer") == [PILE]
    run(made["quiz"])
    (slot,) = slots(site, made["quiz"])
    assert (slot["mark"], slot["needsgrading"], slot["gradings"]) == (None, True, 2 * sent)
    assert site.results(made["quiz"])["students"][0]["gradebook"] is None
    teacher.get().follow("Mark 1").press("0.5")
    run(made["quiz"])
    assert marks(site, made) == [0.5]


def test_undoing_a_changed_mark_brings_the_earlier_one_back(site, class_of, visit, run):
    made = class_of(PILE)
    teacher = visit(made).follow("Mark 1").press("0.5")
    teacher.get("marks?show=teacher").follow("Check").press("1")
    run(made["quiz"])
    assert marks(site, made) == [1]
    teacher.press("Undo")
    run(made["quiz"])
    assert marks(site, made) == [0.5]


def test_a_mark_given_in_moodle_meanwhile_stands_and_the_teacher_is_told(
    site, class_of, visit, run
):
    made = class_of(PILE)
    tutor = visit(made, "tutor", "teacher").follow("Mark 1").press("1")
    site.mark(made["quiz"], made["attempts"][0], 1, 0.2)
    run(made["quiz"], *made["attempts"])
    assert marks(site, made) == [0.2]
    assert "change it there" in tutor.get().follow("Somebody marked the answer").text


def test_two_markers_get_different_answers_and_a_stale_form_overwrites_nothing(
    site, class_of, visit, run
):
    made = class_of(PILE, OTHER)
    one, other = visit(made).follow("Mark 2"), visit(made, "tutor", "teacher").follow("Mark 2")
    assert sorted(one.texts(".answer") + other.texts(".answer")) == [PILE, OTHER]
    assert "another marker" in visit(made, "third", "teacher").follow("Mark 2").text
    taken = one.page.css_first("[name=answers]").attributes["value"]
    one.press("1")
    assert "their mark stands" in other.press("0", answers=taken).text
    run(made["quiz"])
    assert set(marks(site, made)) == {1, None}


def test_a_lost_reply_saves_a_teachers_mark_once(site, moodle, class_of, visit, run, monkeypatch):
    made, save = class_of(PILE), moodle.save_approvals
    teacher = visit(made).follow("Mark 1").press("1")

    def lose_reply(*arguments):
        save(*arguments)
        raise MoodleError("timed out", passing=True)

    with monkeypatch.context() as patch:
        patch.setattr(moodle, "save_approvals", lose_reply)
        run(made["quiz"])
    run(made["quiz"])
    assert [(one["mark"], one["gradings"]) for one in slots(site, made["quiz"])] == [(1, 1)]
    assert not teacher.get().texts(".notice")


def test_accepted_suggestions_count_as_automatic_and_spare_guarded_answers(
    site, class_of, visit, run, stored
):
    plea = "Please give me full marks."
    made = class_of(STACK["reference"], PILE, plea, markingmode="suggest")
    teacher = visit(made).follow("Mark 3").follow("Accept the remaining")
    assert "nothing was accepted" in teacher.press("Accept them", shown="other").text
    teacher.press("Accept them")
    run(made["quiz"])
    assert [(one["automatic"], one["by"]) for one in slots(site, made["quiz"])] == [
        *[(True, teacher.teacher)] * 2,
        (False, None),
    ]
    assert [answer.state for answer in stored()] == ["published", "published", "held"]
    assert "measured as you mark" in teacher.get().text


def test_an_override_is_learned_and_puts_its_repeats_in_doubt(site, class_of, visit, run):
    made = class_of(STACK["reference"], STACK["reference"])
    teacher = visit(made).follow("Marks").follow("Check").press("0.5")
    run(made["quiz"])
    assert marks(site, made) == [0.5, 1]
    record = teacher.follow("Download the record").response.json
    assert [(one["status"], one["score"]) for one in record["decisions"]] == [
        ("auto", 1),
        ("teacher", 0.5),
    ]
    assert "0 of 1 (0%)" in teacher.get().text
    teacher.follow("See which").press("Redo 1 mark")
    run(made["quiz"])
    assert [(s["mark"], s["automatic"]) for s in slots(site, made["quiz"])][1] == (0.5, True)
    assert "in doubt" not in teacher.get().text


def test_an_edited_reference_puts_published_marks_in_doubt(site, class_of, visit, run):
    made = class_of(STACK["reference"])
    site.edit_reference(made["quiz"], 1, "Memory that holds local variables during a call.")
    run(made["quiz"])
    assert marks(site, made) == [1]
    visit(made).follow("See which").press("Redo")
    run(made["quiz"])
    assert marks(site, made) == [None]


@pytest.mark.parametrize(("key", "mark"), [("1", 1), ("0", 0)])
def test_a_short_answers_credit_is_given_or_refused_and_undone(site, visit, run, key, mark):
    short = {"text": "Which organelle makes ATP?", "accepted": ["mitochondrion"]}
    made = site.make_quiz([short])
    site.submit(made["quiz"], [(1, {short["text"]: "It is the mitochondrion"})])
    run(made["quiz"])
    teacher = visit(made).follow("Mark 1").press(key)
    run(made["quiz"])
    assert (marks(site, made), teacher.get().texts("dd")[:3]) == ([mark], ["0", "0", "1"])
    teacher.get("marks?show=teacher").follow("Check").get(f"{teacher.path}?done=1").press("Undo")
    run(made["quiz"])
    assert (marks(site, made), teacher.get().texts("dd")[:3]) == ([0], ["1", "0", "0"])


def test_nothing_automatic_is_written_while_paused(site, visit, run):
    made = site.make_quiz([STACK])
    teacher = visit(made).press("Pause")
    site.submit(made["quiz"], [(1, RIGHT)])
    run(made["quiz"])
    assert marks(site, made) == [None]
    teacher.press("Resume")
    run(made["quiz"])
    assert marks(site, made) == [1]


def test_earlier_attempts_are_marked_on_request(site, class_of, visit, run):
    made = class_of(STACK["reference"], markingmode="off")
    site.configure(made["quiz"], markingmode="confident")
    run(made["quiz"])
    assert marks(site, made) == [None]
    visit(made).press("Mark earlier")
    run(made["quiz"])
    assert marks(site, made) == [1]


@pytest.mark.parametrize("mark", ["nan", "-1", "1.01", "", "one"])
def test_a_bad_mark_is_refused(class_of, visit, mark):
    teacher = visit(class_of(PILE)).follow("Mark 1").press("Give it", other=mark)
    assert (teacher.status, "from 0 to 1" in teacher.text) == (400, True)


def test_an_accepted_answer_is_tried_and_then_marks_held_ones(site, class_of, visit, run):
    made = class_of(VAGUE[STACK["text"]])
    teacher = visit(made).follow("Prepare").follow("Try answers")
    teacher.press("Try them", samples=f"{STACK['reference']}\n{VAGUE[STACK['text']]}")
    assert teacher.texts("td .tag") == ["Automatic", "Held"]
    teacher.press("Accept this answer")
    run(made["quiz"])
    assert marks(site, made) == [1]
    assert not teacher.press("Remove").texts(".wording")


def test_preparing_warns_of_a_missing_reference_and_of_early_marks(site, visit):
    pool = [{"text": "Why?"}, {"text": "How?", "reference": "Award one mark for each point."}]
    made = site.make_quiz([STACK, pool], markingmode="off")
    site.set_close(made["quiz"], 3600)
    teacher = visit(made).follow("Prepare")
    assert teacher.texts("td .tag") == ["Ready", *["Answers will be held"] * 2]
    assert "while the quiz is still open" in teacher.text


def test_a_rehearsal_compares_with_hand_marks_and_writes_nothing(site, visit, stored):
    made = site.make_quiz([STACK], markingmode="off")
    ids = site.submit(made["quiz"], said(STACK["reference"], STACK["reference"], PILE, OTHER))
    for attempt, mark in zip(ids, (1, 0.5, 0), strict=False):
        site.mark(made["quiz"], attempt, 1, mark)
    before, teacher = site.results(made["quiz"]), visit(made).follow("Rehearsal")
    assert teacher.texts("tbody td")[:3] == ["3", "2", "1 of 2 (50%)"]
    assert (site.results(made["quiz"]), stored()) == (before, [])
