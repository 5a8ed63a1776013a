"""Question banks on the pages."""

import io

import pytest
from markdown_it import MarkdownIt

from tests.questions.lesson import LESSON
from worker.banks.workshop import work_on
from worker.store.banks import Bank, BankFile

MIX = {"count": 6, "remember": 1, "understand": 1}


@pytest.fixture
def made(site):
    return {"course": site.make_course()}


@pytest.fixture
def work(ledger, moodle, stored):
    return lambda: work_on(ledger, moodle, stored(Bank)[-1].id)


def upload(content=None, name="lesson.md"):
    return io.BytesIO(LESSON.read_bytes() if content is None else content), name


def test_a_bank_is_generated_edited_and_imported(site, made, visit, work, stored):
    files = [upload(), upload(b"not a PDF", "broken.pdf")]
    teacher = visit(made, scope="course").press("Generate", upload=files, **MIX)
    assert "Waiting for its turn" in teacher.text
    work()
    before = teacher.get(teacher.path).texts("article h2")
    assert (len(before), "broken.pdf is left out" in teacher.text, stored(BankFile)) == (
        6,
        True,
        [],
    )
    assert teacher.press("Reword").texts("article h2") != before
    teacher.press("Drop").press("Save", question="Is <b> a tag?")
    assert "Is &amp;lt;b&amp;gt; a tag?" in teacher.follow("Moodle XML").response.text
    teacher.get(f"bank/{stored(Bank)[0].id}").press("Import 5", category="Week 1")
    work()
    assert "5 questions: Imported." in teacher.get(teacher.path).text
    assert {(one["category"], one["status"]) for one in site.bank(made["course"])} == {
        ("Week 1", "draft")
    }


@pytest.mark.parametrize("kind", ["resource", "page", "book"])
def test_the_courses_own_material_is_read(site, made, visit, work, kind):
    name = "Lesson.html" if kind == "resource" else "Lesson"
    site.add_material(made["course"], kind, name, MarkdownIt().render(LESSON.read_text()))
    teacher = visit(made, scope="course")
    teacher.press(
        "Generate", piece=teacher.page.css_first("[name=piece]").attributes["value"], **MIX
    )
    work()
    assert len(teacher.get(teacher.path).texts("article h2")) == 6


def test_a_bank_belongs_to_its_maker(made, visit):
    path = visit(made, scope="course").press("Generate", upload=upload(), **MIX).path
    assert visit(made, "colleague", scope="course").get(path).status == 404


@pytest.mark.parametrize(
    ("form", "cause"),
    [({"upload": []}, "Upload some"), ({"count": 501}, "1 to 500"), ({"remember": -1}, "share")],
)
def test_a_bad_request_names_its_cause(made, visit, form, cause):
    teacher = visit(made, scope="course").press("Generate", **{"upload": upload()} | MIX | form)
    assert (teacher.status, cause in teacher.text) == (400, True)


def test_unreadable_material_gets_a_message(made, visit, work):
    teacher = visit(made, scope="course").press("Generate", upload=upload(b"", "a.txt"), **MIX)
    work()
    assert "No material could be read" in teacher.get(teacher.path).text
