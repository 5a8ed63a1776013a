"""Who may see and do what on the pages."""

import time

import pytest

from tests.contract.samples import RIGHT, STACK, marks_for, read, slots
from tests.moodle_sites.stand_in_pages import launch_address
from tests.running import SECRET
from webhook.pages import rights
from worker.moodle.messages import Approval

MINE, THEIRS = "A pile of plates.", "&lt;script&gt;alert(1)&lt;/script&gt; Something with wheels."


@pytest.fixture
def made(site, run):
    made = site.make_quiz([STACK])
    answers = [(1, {STACK["text"]: MINE}), (2, {STACK["text"]: THEIRS}), (3, RIGHT)]
    made["attempts"] = site.submit(made["quiz"], answers)
    run(made["quiz"])
    return made


@pytest.mark.parametrize(
    "change",
    [{"exp": int(time.time()) - 60}, {"iss": "https://staging.example.edu"}, {"secret": "A" * 44}],
)
def test_a_stale_foreign_or_forged_launch_admits_nobody(app, site, made, change):
    teacher, scope = (
        site.person("teacher", made["course"], "editingteacher"),
        f"quiz/{made['quiz']}",
    )
    address = launch_address(
        site.url, "", **{"secret": SECRET} | change, teacher=teacher, scope=scope
    )
    client = app.test_client()
    assert [client.get(one).status_code for one in (address, f"/{scope}/")] == [403, 403]


def test_a_launch_works_once_and_for_its_own_quiz(app, site, made, visit):
    teacher, other = visit(made), site.make_quiz([STACK], course=made["course"])["quiz"]
    assert teacher.status == 200
    assert "used already" in app.test_client().get(teacher.launch).text
    moved = teacher.launch.replace(teacher.home, f"/quiz/{other}/")
    assert "another page" in app.test_client().get(moved).text
    cookie = teacher.client.get_cookie("quizmark", path=teacher.home.rstrip("/"))
    teacher.client.set_cookie("quizmark", cookie.value)
    assert teacher.get(f"/quiz/{other}/").status == 403
    assert teacher.get(f"/course/{made['course']}/").status == 403


def test_every_page_and_action_needs_a_visit_and_every_action_the_forms_token(app, made, visit):
    teachers = {"quiz": visit(made), "course": visit(made, scope="course")}
    values = {"key": "k", "answer": 1, "attempt": 1, "bank": 1, "question": 1, "suffix": "xml"}
    rules = [one for one in app.url_map.iter_rules() if one.endpoint.split(".")[0] in teachers]
    assert len(rules) > 20
    for rule in rules:
        kind = rule.endpoint.split(".")[0]
        given = values | {"number": made[kind], "change": "pause" if kind == "quiz" else "drop"}
        _, path = rule.build({name: given[name] for name in rule.arguments})
        for method in rule.methods & {"GET", "POST"}:
            assert app.test_client().open(path, method=method).status_code == 403, path
        if "POST" in rule.methods:
            assert "out of date" in teachers[kind].client.post(path).text, path


def test_a_student_gets_nothing_even_with_a_signed_launch(made, visit):
    assert visit(made, "s1", "student").status == 403
    assert visit(made, "tutor", "teacher", "course").status == 403


def test_signing_out_ends_the_visit(made, visit):
    assert visit(made).press("Sign out").get().status == 403


def test_separate_groups_keep_other_answers_from_every_page(site, made, visit, run, stored):
    site.person("tutor", made["course"], "teacher")
    site.separate_groups(made["quiz"], "tutor", [1])
    site.mark(made["quiz"], made["attempts"][2], 1, 0)
    tutor, (_, theirs, _) = visit(made, "tutor", "teacher"), stored()
    assert tutor.follow("Mark 1").texts(".answer") == [MINE]
    assert tutor.press("1", answers=str(theirs.id)).status == 404
    for path in "marks?show=held", f"question/{theirs.question_key}/accept", "doubts", "rehearsal":
        assert tutor.get(path).status == 200
        assert "wheels" not in tutor.text
    assert "Nobody has marked" in tutor.text
    for path in f"answer/{theirs.id}", f"answer/{theirs.id}/record", f"attempt/{theirs.attempt_id}":
        assert tutor.get(path).status == 404
    tutor.get().follow("Mark 1").press("1", answers=f"{stored()[0].id},{theirs.id}")
    run(made["quiz"])
    assert [slot["mark"] for slot in slots(site, made["quiz"])] == [1, None, 0]


def test_references_and_redoing_need_the_right_to_manage(made, visit, stored):
    tutor, published = visit(made, "tutor", "teacher"), stored()[2]
    assert tutor.post("redo", answers=published.id).status == 403
    assert tutor.post(f"prepare/{published.question_key}/accepted", add="Plates").status == 403
    assert tutor.post("earlier").status == 403


def test_moodle_checks_the_teacher_again_when_it_saves(site, made, visit, run):
    tutor = visit(made, "tutor", "teacher").follow("Mark 2").press("1")
    site.unenrol("tutor", made["course"])
    run(made["quiz"])
    assert [slot["mark"] for slot in slots(site, made["quiz"])] == [None, None, 1]
    rights._known.clear()
    assert tutor.get().status == 403


def test_moodle_itself_refuses_another_group_and_a_tutors_redo(site, moodle, made):
    tutor = site.person("tutor", made["course"], "teacher")
    site.separate_groups(made["quiz"], "tutor", [1, 3])
    page = read(moodle, made["quiz"])
    approvals = [
        Approval(kind=kind, replaces=attempt.answers[0].receipt or "", **mark.model_dump())
        for kind, attempt, mark in zip(
            ("mark", "mark", "withdraw"), page.attempts, marks_for(page), strict=True
        )
    ]
    results = moodle.save_approvals(made["quiz"], tutor, approvals).results
    assert results == ["saved", "forbidden", "forbidden"]


def test_answers_are_text_under_a_strict_policy(made, visit):
    teacher = visit(made).get("marks?show=held")
    assert "<script>alert(1)</script>" in teacher.text
    assert len(teacher.page.css("script")) == 1
    assert teacher.response.headers["Content-Security-Policy"].startswith("default-src 'none'")
