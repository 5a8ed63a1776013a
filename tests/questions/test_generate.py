import json

import pytest
from click.testing import CliRunner

from cli.main import quizmark
from tests.questions.lesson import LESSON
from worker.banks.entries import read_entries
from worker.banks.files import read_table, write_bank
from worker.errors import QuizmarkError
from worker.grading.items import Answer
from worker.moodle import messages
from worker.moodle.questions import as_question
from worker.moodle.xml_format import as_element
from worker.questions.material import read_material
from worker.questions.pipeline import generate
from worker.questions.prompts import Bloom


@pytest.fixture(scope="module")
def bank():
    return generate(read_material([LESSON]).documents, 24)


def run(*arguments):
    return CliRunner().invoke(quizmark, list(map(str, arguments)))


def test_a_bank_has_every_level_and_type_and_reaches_the_last_section(bank):
    assert len({one.question for one in bank}) == 24
    assert {one.bloom for one in bank} == set(Bloom)
    assert {one.type for one in bank} == {"essay", "shortanswer", "multichoice"}
    assert bank[-1].source == "lesson.md, Managing floods"


def test_every_passage_is_the_materials_own_words_and_holds_its_phrase(bank):
    material = " ".join(LESSON.read_text().split())
    for one in bank:
        assert " ".join(one.passage.split()) in material.replace("## ", "")
        assert one.phrase.lower() in one.passage.lower()


def test_a_question_that_asks_for_a_term_does_not_give_it_away(bank):
    for one in (one for one in bank if one.type != "essay"):
        assert one.reference.lower() not in one.question.lower()
        assert one.type == "shortanswer" or (
            len(set(one.options)),
            one.reference in one.options,
        ) == (4, True)


def test_the_grader_reads_each_reference_and_leaves_open_questions(bank, grader):
    for one in (one for one in bank if one.type == "essay"):
        texts = {"text": one.question, "graderinfo": as_element(one).findtext("graderinfo/text")}
        asked = as_question(
            messages.Question(id=1, type="essay", template="", accepted=[], **texts)
        )
        (decision,) = grader.grade([Answer(asked, one.reference)], everything=True)
        if one.bloom in ("evaluate", "create"):
            assert (decision.automatic, decision.reason) == (False, "open_question")
        elif one.bloom != "apply":
            assert (decision.automatic, decision.score) == (True, 1)


def test_the_same_input_gives_the_same_bank(bank):
    printed = run("generate", LESSON, "--count", 24).stdout.splitlines()
    assert [json.loads(line)["question"] for line in printed] == [one.question for one in bank]


def test_levels_and_types_can_be_chosen():
    done = run(
        "generate", LESSON, "--count", "all", "--levels", "remember", "--types", "shortanswer"
    )
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert {(row["bloom"], row["type"]) for row in rows} == {("remember", "shortanswer")}


def test_thin_material_gives_few_questions_and_says_so(tmp_path):
    (thin := tmp_path / "thin.txt").write_text(
        "A levee is a raised bank that builds up beside a river. It is tall."
    )
    done = run("generate", thin, "--output", tmp_path / "bank.gift")
    assert 0 < len(read_entries(tmp_path / "bank.gift")) <= 4
    assert "fewer than 30" in done.stderr
    assert "GIFT cannot carry" in done.stderr
    thin.write_text("We met on Tuesday and had a good time.")
    assert "no sound question" in run("generate", thin).stderr


def test_key_phrases_come_best_first_with_variants_merged(tmp_path):
    extra = (
        "\n\nA drainage basin (DB) is the area drained by a river. Drainage basins vary. "
        "Each DB is unique."
    )
    (tmp_path / "a.md").write_text(LESSON.read_text() + extra)
    phrases = run("keyphrases", tmp_path / "a.md", "--top", 500).stdout.splitlines()
    assert (
        len({"oxbow lake", "levee", "abrasion", "meander", "drainage basin"} & set(phrases[:15]))
        >= 4
    )
    assert not {"DB", "drainage basins"} & set(phrases)


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_a_table_reads_back_whole_and_imports_as_its_xml_does(bank, tmp_path, suffix):
    for name in (f"bank{suffix}", "bank.xml"):
        write_bank(bank, tmp_path / name)
    assert list(read_table(tmp_path / f"bank{suffix}")) == bank
    table, xml = (
        [(e.key, e.hash) for e in read_entries(tmp_path / f"bank{s}")] for s in (suffix, ".xml")
    )
    assert table == xml


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<quiz><question>", "not well-formed"),
        ("a.xml", "<quiz/>", "no questions"),
        ("a.csv", "question,reference,type\nWhy?,So,poem", 'line 2: "type" must be'),
        ("a.csv", 'question,reference,options\nWhich?,c,"a\nb"', '"options" must hold'),
        ("a.csv", "id,question,reference\n1,Why?,So\n1,How?,Thus", "used twice"),
    ],
)
def test_a_bad_bank_names_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(QuizmarkError, match=cause):
        read_entries(tmp_path / name)


def test_a_gift_file_is_cut_into_questions_under_its_categories(tmp_path):
    gift = (
        "// note\r\n$CATEGORY: $course$/top/A/B//C\r\n\r\n// "
        "[id:q\\]1]\r\n::One::Why?{}\r\n\r\nTrue?{T}"
    )
    (tmp_path / "a.gift").write_bytes(gift.encode())
    first, second = read_entries(tmp_path / "a.gift")
    assert (first.key, first.name, second.name, second.category) == (
        "q]1",
        "One",
        "True?",
        ("A", "B/C"),
    )


def test_a_fifty_page_file_gives_questions_from_its_last_pages(tmp_path):
    filler = "The class met again on the next day, and went on with the work. " * 35
    pages = "".join(f"## Page {number}\n\n{filler}\n\n" for number in range(48))
    last = "Alluvium is the fine material that a river leaves on its banks. Alluvium is fertile."
    (path := tmp_path / "long.md").write_text(f"{LESSON.read_text()}\n{pages}## End\n\n{last}")
    bank = generate(read_material([path]).documents, 30)
    assert "long.md, End" in {question.source for question in bank}
