"""What only a real Moodle has: forms, backups, groups and capabilities."""

import select
import socket

import pytest
import requests
from selectolax.lexbor import LexborHTMLParser

from tests.contract.banks import BANK, run_import
from tests.contract.samples import RIGHT, STACK, marks_for, read, slots
from tests.questions.lesson import LESSON
from tests.running import SECRET
from worker.banks.files import write_bank
from worker.marking.update import update_quiz
from worker.moodle.client import Moodle
from worker.moodle.messages import Batch
from worker.moodle.replies import MoodleError
from worker.questions.bank import Kind
from worker.questions.material import read_material
from worker.questions.pipeline import generate
from worker.store.work import owe

SETTINGS = {"markingmode": "everything", "moment": "submission", "feedback": "missing"}


@pytest.fixture
def site(live_site):
    return live_site


def logged_in(site, name, course, role):
    return logged_in_as(site, site.login(name, course, role))


def logged_in_as(site, account):
    browser = requests.Session()
    page = browser.get(f"{site.url}/login/index.php").text
    form = form_fields(page, "form#login") | account
    browser.post(f"{site.url}/login/index.php", form, allow_redirects=False)
    return browser


def form_fields(page, selector):
    form, fields = LexborHTMLParser(page).css_first(selector), {}
    for field in form.css("input[name], select[name], textarea[name]"):
        about = field.attributes
        if field.tag == "select":
            chosen = field.css_first("option[selected]") or field.css_first("option")
            if chosen and "multiple" not in about:
                fields[about["name"]] = chosen.attributes["value"]
        elif about.get("type") not in ("checkbox", "radio", "submit") or "checked" in about:
            fields[about["name"]] = about.get("value") or field.text()
    return fields


def test_a_teacher_switches_it_on_in_the_quizs_form(site):
    made = site.make_quiz([STACK], markingmode="off")
    browser = logged_in(site, "teacher", made["course"], "editingteacher")
    address = f"{site.url}/course/modedit.php"
    form = form_fields(browser.get(address, params={"update": made["cmid"]}).text, "form.mform")
    form |= {"quizmark_markingmode": "confident", "submitbutton2": "Save"}
    refused = browser.post(address, form | {"quizmark_moment": "close"}, allow_redirects=False)
    assert "needs a close date" in refused.text
    assert site.settings(made["quiz"])["markingmode"] == "off"
    browser.post(address, form, allow_redirects=False)
    assert site.settings(made["quiz"])["markingmode"] == "confident"
    assert site.waiting_events(made["quiz"]) == 1


def test_a_student_is_told_that_a_mark_was_automatic(site, moodle):
    made = site.make_quiz([STACK])
    site.submit(made["quiz"], [(1, RIGHT)])
    browser = logged_in(site, "s1", made["course"], "student")
    moodle.save(made["quiz"], marks_for(read(moodle, made["quiz"])))
    assert "automatically" in browser.get(f"{site.url}/mod/quiz/view.php?id={made['cmid']}").text


def test_marks_wait_while_a_teacher_has_the_grading_page_open(site, moodle):
    made = site.make_quiz([STACK])
    site.submit(made["quiz"], [(1, RIGHT)])
    page = read(moodle, made["quiz"])
    browser = logged_in(site, "teacher", made["course"], "editingteacher")
    query = {"id": made["cmid"], "mode": "grading", "slot": 1, "qid": page.questions[0].id}
    assert (
        STACK["reference"]
        in browser.get(
            f"{site.url}/mod/quiz/report.php", params=query | {"grade": "needsgrading"}
        ).text
    )
    assert moodle.save(made["quiz"], marks_for(page)).results == ["busy"]


def test_the_grading_report_has_links_to_review_and_to_pause(site):
    site.connect("http://127.0.0.1:8350", SECRET)
    made = site.make_quiz([STACK])
    browser = logged_in(site, "tutor", made["course"], "teacher")
    report = browser.get(f"{site.url}/mod/quiz/report.php?id={made['cmid']}&mode=grading").text
    links = {a.text(): a.attributes["href"] for a in LexborHTMLParser(report).css(".alert a")}
    assert "launch.php" in links["Review in Quizmark"]
    assert "Quizmark is paused" in browser.get(links["Pause automatic marking"]).text
    site.connect("", "")


def test_material_that_the_teacher_may_not_read_is_not_sent(site, moodle):
    teacher = site.person("teacher", course := site.make_course(), "editingteacher")
    cmid = site.add_material(course, "page", "Notes", "<p>Private.</p>")
    (piece,) = moodle.material(course, teacher).pieces
    site.forbid("teacher", cmid, "mod/page:view")
    assert moodle.material(course, teacher, piece.key).pieces == []


def test_a_students_submit_makes_no_call_so_a_hung_service_cannot_slow_it(site):
    with socket.create_server(("127.0.0.1", 0)) as hung:
        site.connect(f"http://127.0.0.1:{hung.getsockname()[1]}", SECRET)
        site.submit(quiz := site.make_quiz([STACK])["quiz"], [(1, RIGHT)])
        assert (site.waiting_events(quiz), select.select([hung], [], [], 0)[0]) == (2, [])
    site.connect("", "")


def test_a_course_reset_erases_its_answers_and_keeps_the_settings(site, run, stored):
    made = site.make_quiz([STACK], **SETTINGS)
    site.submit(made["quiz"], [(1, RIGHT)])
    run(made["quiz"])
    before = len(stored()), site.waiting_events(made["quiz"])
    site.reset_course(made["course"])
    run(made["quiz"])
    assert (before, stored(), site.waiting_events(made["quiz"])) == ((1, 2), [], 3)
    assert site.settings(made["quiz"]).items() >= SETTINGS.items()


def test_settings_survive_duplication(site):
    copy = site.duplicate(site.make_quiz([STACK], **SETTINGS)["quiz"])
    assert site.settings(copy).items() >= SETTINGS.items()


def test_a_restore_keeps_settings_and_markers_and_makes_nothing_due(site, moodle):
    quiz = site.make_quiz([STACK], **SETTINGS, earlier=1)["quiz"]
    site.submit(quiz, [(1, RIGHT), (2, RIGHT)])
    moodle.save(quiz, marks := marks_for(read(moodle, quiz))[:1])
    copy = site.back_up_and_restore(quiz)
    assert site.settings(copy).items() >= SETTINGS.items()
    restored = {(one.due, one.answers[0].marker) for one in read(moodle, copy).attempts}
    assert restored == {(False, marks[0].marker), (False, None)}


def test_closing_follows_groups_grace_and_attempts_in_progress(site, moodle):
    quiz = site.make_quiz([STACK], moment="close")["quiz"]
    site.submit(quiz, [(student, RIGHT) for student in range(1, 6)])
    site.submit(quiz, [(5, RIGHT)], finish=False)
    site.set_close(quiz, -600)
    site.set_close(quiz, -900, group=[2, 3])
    site.set_close(quiz, None, group=[3, 4])
    site.set_close(quiz, -600, student=4)
    assert [one.due for one in read(moodle, quiz).attempts] == [True, True, False, True, False]
    site.set_grace(quiz, 700)
    assert [one.due for one in read(moodle, quiz).attempts] == [False, True, False, False, False]


def test_a_locked_gradebook_item_is_reported(site, moodle):
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT)])
    assert site.lock_gradebook(quiz)
    saved = moodle.save(quiz, marks_for(read(moodle, quiz)))
    assert (saved.results, saved.gradebooklocked) == (["saved"], True)
    assert slots(site, quiz)[0]["mark"] == 1


def test_a_user_who_may_not_grade_reads_and_writes_nothing(site, moodle):
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT)])
    marks = marks_for(read(moodle, quiz))
    capabilities = ["webservice/rest:use", "moodle/course:view", "mod/quiz:view"]
    weak = Moodle(site.url, site._drive("token", "weak", capabilities))
    assert weak.quizzes([quiz]).refused == [quiz]
    assert "mod/quiz:grade" in weak.status().lacking
    with pytest.raises(MoodleError, match="moodle/question:add"):
        weak.import_questions(site.make_course(), Batch(category=["x"], format="xml", items=[]))
    for call in (
        lambda: weak.revisions(quiz),
        lambda: next(weak.answers(quiz, [1])),
        lambda: weak.save(quiz, marks),
        lambda: weak.access(quiz, 2),
    ):
        with pytest.raises(MoodleError, match="lacks mod/quiz:grade"):
            call()


def test_gift_gives_the_same_questions_as_xml(site, tmp_path):
    banks = []
    for name in ("bank.xml", "bank.gift"):
        write_bank(BANK, tmp_path / name)
        course = site.make_course()
        assert "Added: 3." in run_import(site, course, tmp_path / name).stdout
        banks.append([one | {"id": 0, "reference": ""} for one in site.bank(course)])
    assert banks[0] == banks[1]


def test_a_quiz_of_generated_questions_is_taken_and_marked(site, moodle, ledger, grader, tmp_path):
    bank = generate(read_material([LESSON]).documents, 12, kinds=[Kind.ESSAY, Kind.SHORTANSWER])
    write_bank(bank, tmp_path / "bank.xml")
    run_import(site, course := site.make_course(), tmp_path / "bank.xml", "--ready")
    quiz, stored = site.quiz_of_bank(course), site.bank(course)
    answers = {one["text"]: ours.reference for one, ours in zip(stored, bank, strict=True)}
    site.submit(quiz, [(1, answers)])
    with ledger.begin() as session:
        owe(session, [("test", quiz, None)])
    update_quiz(ledger, moodle, grader, quiz)
    marks = [slot["mark"] for slot in slots(site, quiz)]
    print(f"\n{site.name}, generated quiz: marks {marks}")
    assert marks == [None if one.reference.startswith("Mark by hand") else 1 for one in bank]
    assert {None, 1} == set(marks)
