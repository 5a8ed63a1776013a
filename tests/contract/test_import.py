import html
from dataclasses import replace

import pytest

from tests.contract.banks import AWKWARD, BANK, question, run_import
from worker.banks.files import write_bank
from worker.questions.bank import Kind


@pytest.fixture
def course(site):
    return site.make_course()


@pytest.fixture
def bank_file(tmp_path):
    def bank_file(questions, name="bank.xml"):
        write_bank(questions, tmp_path / name)
        return tmp_path / name

    return bank_file


def test_questions_land_unchanged_as_tagged_drafts(site, course, bank_file):
    done = run_import(site, course, bank_file(BANK), "--category", "Week 1")
    assert (done.returncode, done.stdout) == (
        0,
        "Added: 3. Already there: 0. Changed: 0. Refused: 0.\n",
    )
    essay, short, choice = bank = site.bank(course)
    assert {(one["status"], one["category"], *one["tags"]) for one in bank} == {
        ("draft", "Week 1", "bloom-apply")
    }
    assert (
        essay["text"]
        == essay["reference"]
        == f"<p>{html.escape(AWKWARD)}</p>".replace("\x07", "&#7;")
    )
    assert (short["right"], choice["right"]) == (["a=b", "50% {x}", "2\\*3"], ["x ~ &lt;y&gt;"])


def test_a_second_import_adds_only_what_is_new_and_names_what_changed(site, course, bank_file):
    run_import(site, course, bank_file(BANK[:2]), "--ready")
    edited = [replace(BANK[0], reference="Another."), *BANK[1:]]
    done = run_import(site, course, bank_file(edited, "edited.csv"), "--ready")
    assert '"term 1 (apply)" has changed' in done.stdout
    assert "Added: 1. Already there: 1. Changed: 1." in done.stdout
    assert [one["status"] for one in site.bank(course)] == ["ready"] * 3


def test_refused_questions_are_named_and_the_rest_land(site, course, bank_file):
    odd = question(4, "Odd grade", Kind.SHORTANSWER, "odd")
    lone = question(5, "One option", Kind.MULTICHOICE, "only", options=("only",))
    path = bank_file([odd, BANK[0], lone, question(6, "After")])
    path.write_text(path.read_text().replace('fraction="100"', 'fraction="47"', 1))
    done = run_import(site, course, path)
    grade, choices, totals = done.stdout.splitlines()
    assert (done.returncode, totals) == (1, "Added: 2. Already there: 0. Changed: 0. Refused: 2.")
    assert "term 4" in grade and "grade options" in grade  # noqa: PT018
    assert "term 5" in choices and "2 choices" in choices  # noqa: PT018
    assert not any(clutter in done.stdout for clutter in ("Dismiss", "Stop on error"))
    assert len(site.bank(course)) == 2


def test_a_teachers_own_questions_are_ready_and_namesakes_are_kept(site, course, bank_file):
    files = [
        bank_file([replace(question(1, text), id="")], f"{text}.xml")
        for text in ("first", "second")
    ]
    assert "Added: 2." in run_import(site, course, *files).stdout
    renamed = files[0].rename(files[0].with_name("renamed.xml"))
    assert "Added: 0. Already there: 1." in run_import(site, course, renamed).stdout
    assert [one["status"] for one in site.bank(course)] == ["ready", "ready"]


def test_an_unknown_course_is_named(site, bank_file):
    done = run_import(site, 999_999, bank_file(BANK))
    assert (done.returncode, "no course with that id" in done.stderr) == (1, True)
