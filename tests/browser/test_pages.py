import time

import pytest
from playwright.sync_api import expect

from tests.contract.samples import STACK, sample_quiz, slots
from tests.moodle_sites.stand_in_pages import launch_address
from tests.questions.lesson import LESSON
from tests.running import SECRET, wait_for

PILE = "It is a pile of plates."


def enter(page, address):
    """By the link that Moodle's page has."""
    page.goto(address)
    page.goto(page.locator("a[href*='quizmark/launch.php']").last.get_attribute("href"))


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def key(page, name):
    with page.expect_navigation():
        page.keyboard.press(name)
    page.wait_for_function("() => document.activeElement !== document.body")


def reload_until(page, text):
    wait_for(lambda: page.reload() and page.get_by_text(text).count(), 90)


@pytest.fixture
def quiz(site, pages):
    def quiz(questions, attempts):
        made = site.make_quiz(questions)
        made["attempts"] = site.submit(made["quiz"], attempts)
        made["address"] = f"{site.url}/mod/quiz/view.php?id={made['cmid']}"
        return made

    return quiz


def test_a_teacher_marks_by_keyboard_and_overrides(site, quiz, log_in, audit):
    questions, attempts = sample_quiz()
    asked, reference = questions[0]["text"], questions[0]["reference"]
    cold = ["It is cold inside.", "It is cold inside.", "it is cold inside", reference]
    made = quiz(
        [one | {"maxmark": 2} for one in questions],
        attempts + [(number, {asked: text}) for number, text in enumerate(cold, 20)],
    )
    page = log_in("teacher", made["course"], "editingteacher")
    enter(page, made["address"])
    reload_until(page, "Mark 6")
    audit(page, "overview")

    follow(page, "Mark 6")
    expect(page.locator("#group h2")).to_have_text("3 answers that say the same")
    audit(page, "queue")
    page.keyboard.press("c")
    page.keyboard.type("Think of 1 litre of each.")
    page.keyboard.press("Escape")
    key(page, "1")
    expect(page.get_by_role("status")).to_have_text("Marked 3 answers.")
    key(page, "u")
    page.get_by_label("Another mark").fill("0,5")
    page.get_by_label("Comment for").fill("Think of 1 litre of each.")
    page.get_by_label("Another mark").focus()
    key(page, "Enter")
    shown = page.locator(".answer").inner_text()
    key(page, "s")
    expect(page.locator(".answer")).not_to_have_text(shown)
    page.get_by_role("button", name="Think of 1 litre").click()
    expect(page.get_by_label("Comment for")).to_have_value("Think of 1 litre of each.")
    page.get_by_role("button", name="as suggested").focus()
    key(page, "Enter")
    page.goto(page.url.partition("?")[0] + "/accept")
    audit(page, "accept")

    follow(page, "Marks")
    audit(page, "marks")
    enter(page, f"{site.url}/mod/quiz/review.php?attempt={made['attempts'][-1]}")
    audit(page, "attempt")
    follow(page, "Check or change")
    page.locator("button[name=mark][value='1']").click()
    expect(page.get_by_role("status")).to_have_text("Marked 1 answer.")

    def last_four():
        return [one["mark"] for one in slots(site, made["quiz"]) if one["question"] == asked][-4:]

    wait_for(lambda: last_four() == [0.5, 0.5, 0.5, 1], 90)
    reload_until(page, "Marked by a teacher.")
    audit(page, "answer")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert reference in download.value.path().read_text()

    follow(page, "Overview")
    reload_until(page, "See which")
    audit(page, "overview-later")
    follow(page, "See which")
    audit(page, "doubts")
    follow(page, "Rehearsal")
    audit(page, "rehearsal")
    follow(page, "Prepare")
    audit(page, "prepare")
    follow(page, "Try answers")
    page.get_by_label("One on each line").fill(
        "Ice has a lower density.\nIce is denser than water."
    )
    follow(page, "Try them", "button")
    audit(page, "try")


def test_a_teacher_generates_and_imports_a_bank(site, log_in, audit):
    site.add_material(
        course := site.make_course(), "page", "Notes", "<p>Welcome to the course.</p>"
    )
    page = log_in("teacher", course, "editingteacher")
    enter(page, f"{site.url}/course/view.php?id={course}")
    page.get_by_label("Upload").set_input_files(LESSON)
    page.get_by_label("Notes").check()
    page.get_by_label("How many").fill("6")
    audit(page, "banks")
    page.route("**/progress", lambda route: route.abort())
    follow(page, "Generate", "button")
    audit(page, "progress")
    page.unroute("**/progress")
    expect(page.locator("article")).to_have_count(6)
    follow(page, "Drop", "button")
    page.get_by_text("Edit", exact=True).first.click()
    audit(page, "bank")
    page.locator("textarea[name=question]").first.fill("What did we change?")
    follow(page, "Save", "button")
    follow(page, "Import 5", "button")
    expect(page.get_by_text("5 questions: Imported.")).to_be_visible()
    assert "<p>What did we change?</p>" in [one["text"] for one in site.bank(course)]


def test_the_wrong_people_and_stale_launches_are_refused(site, pages, quiz, log_in, audit):
    made = quiz([STACK], [(1, {STACK["text"]: PILE}), (2, {STACK["text"]: "A cart."})])
    other = site.make_quiz([STACK], course=made["course"])["quiz"]
    page = log_in("tutor", made["course"], "teacher")
    site.separate_groups(made["quiz"], "tutor", [1])
    launches = []
    page.on("request", lambda asked: "?token=" in asked.url and launches.append(asked.url))
    enter(page, made["address"])
    reload_until(page, "Mark 1")
    follow(page, "Mark 1")
    expect(page.locator(".answer")).to_have_text(PILE)

    home, scope = f"{pages}/quiz/{made['quiz']}", f"quiz/{made['quiz']}"
    tutor = site.person("tutor", made["course"], "teacher")
    expired = launch_address(site.url, pages, SECRET, tutor, scope, exp=int(time.time()) - 60)
    for address, status, message in [
        (f"{home}/attempt/{made['attempts'][1]}", 404, "that you may see"),
        (launches[0], 403, "used already"),
        (expired, 403, "has expired"),
        (f"{pages}/quiz/{other}/", 403, "not signed in"),
    ]:
        assert page.goto(address).status == status
        expect(page.get_by_text(message)).to_be_visible()
    audit(page, "refusal")

    student = log_in("s1", made["course"], "student")
    student.goto(made["address"])
    expect(student.locator("a[href*='quizmark/launch.php']")).to_have_count(0)
    student.goto(f"{site.url}/local/quizmark/launch.php?cmid={made['cmid']}")
    expect(student.get_by_text("do not currently have permissions").first).to_be_visible()
    assert student.goto(f"{home}/").status == 403
