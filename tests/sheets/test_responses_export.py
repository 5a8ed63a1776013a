import csv
import io
import json
import zipfile

import openpyxl
import pytest
from click.testing import CliRunner

from cli.main import quizmark

ICE, RUST = "Ice is less dense than water.", "Iron reacts with oxygen and moisture."
BANK = f"""<quiz>
<question type="essay"><name><text>A: rust</text></name><defaultgrade>3</defaultgrade>
 <questiontext format="html"><text>Why does iron rust?</text></questiontext>
 <graderinfo format="html"><text>{RUST}</text></graderinfo>
 <responsetemplate format="html"><text>Because:</text></responsetemplate></question>
<question type="essay"><name><text>B: ice</text></name>
 <questiontext format="html"><text>Why does &lt;b&gt;ice&lt;/b&gt; float?</text></questiontext>
 <graderinfo format="html"><text>{ICE}</text></graderinfo></question>
<question type="shortanswer"><name><text>C: organelle</text></name>
 <questiontext format="html"><text>Which organelle makes ATP?</text></questiontext>
 <answer fraction="100"><text>mitochondri*</text></answer></question>
</quiz>"""
ASKED = ["Why does ICE float?", "Why does iron rust?", "Which organelle makes ATP?"]
ANSWERS = [
    ["Ice is LESS dense than _water_.", f"Because: {RUST}", "Mitochondria"],
    ["=cold water", "Iron gets wet. Attachments: rust.png (12.3 KB)", "The organelle nucleus"],
    ["-", "", "-"],
]
STATUSES = ["auto"] * 3 + ["review"] * 3 + ["auto", "review", "auto"]
WHO = ["Last name", "Status", "Started", "Grade/10.00"]


def export(with_text=False, words=("Question", "Response", "Right answer")):
    kinds = words if with_text else words[1:2]
    grid = [WHO + [f"{word} {number}" for number in (1, 2, 3) for word in kinds]]
    for answers in ANSWERS:
        full = [cell for pair in zip(ASKED, answers, strict=True) for cell in (*pair, "-")]
        grid.append(["Rao", "Finished", "Today", "0.00", *(full if with_text else answers)])
    return [*grid, ["Absent", *["-"] * (len(grid[0]) - 1)]]


def as_csv(grid):
    csv.writer(text := io.StringIO()).writerows(grid)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(grid):
    book = openpyxl.Workbook()
    for row in grid:
        book.active.append(row)  # as Moodle 4.5 does, this makes a formula of "=cold water"
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_json(grid):
    names = ["".join(filter(str.isascii, name.replace(" ", "").lower())) for name in grid[0]]
    rows = (zip(names, row, strict=True) for row in grid[1:])
    objects = (",".join(f'"{name}": {json.dumps(cell)}' for name, cell in row) for row in rows)
    return f"[[{{{'},{'.join(objects)}}}]]".encode()


def as_ods(grid, damage=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in grid
    )
    spaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"'
        for one in ("office", "table", "text")
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><table:table table:name="A">'
            f"{rows}{damage}</table:table></office:body></office:document-content>",
        )
    return content.getvalue()


@pytest.fixture
def grade(tmp_path):
    def grade(content, suffix=".csv", *options, output="out.jsonl", bank=BANK):
        (source := tmp_path / f"in{suffix}").write_bytes(content)
        (tmp_path / "bank.xml").write_text(bank or "")
        options += ("--questions", tmp_path / "bank.xml") if bank else ()
        command = ["grade", source, "--output", tmp_path / output, *options]
        done = CliRunner().invoke(quizmark, list(map(str, command)))
        if done.exit_code == 0 and output == "out.jsonl":
            done.rows = list(map(json.loads, (tmp_path / output).read_text().splitlines()))
        return done

    return grade


@pytest.mark.parametrize("with_text", [False, True])
@pytest.mark.parametrize("write", [as_csv, as_xlsx, as_json, as_ods])
@pytest.mark.parametrize("words", [("Question", "Response", "Right answer"), "問回正"])
def test_an_export_gives_a_row_for_each_response(grade, write, with_text, words):
    done = grade(write(export(with_text, words)), write.__name__.replace("as_", "."))
    assert [row["status"] for row in done.rows] == STATUSES
    assert [(row["reference"], row["max_mark"]) for row in done.rows[:2]] == [(ICE, 1), (RUST, 3)]
    assert [row["score"] for row in done.rows[6:]] == [0, None, 0]
    assert done.rows[3]["answer"] == "=cold water"
    assert "1 listed without an attempt" in done.stderr


def test_columns_that_cannot_be_told_are_held_until_they_are_named(grade):
    content = as_csv(
        [[*WHO, "Response 1", "Response 2"], ["Rao", "Done", "Today", "1", "Yes", "-"]]
    )
    assert "1 unknown, 2 unknown" in (done := grade(content)).stderr
    assert [(row["score"], row["status"]) for row in done.rows] == [(None, "review")] * 2
    named = grade(content, ".csv", "--order", "B: ice, A: rust")
    assert [row["reference"] for row in named.rows] == [ICE, RUST]


def test_a_question_is_not_taken_for_one_that_is_nearly_the_same(grade):
    done = grade(as_csv(export(True)), bank=BANK.replace("float", "not float"))
    assert (done.rows[0]["status"], done.rows[0]["reference"]) == ("review", "")


def test_marks_filled_into_the_workbook_teach_the_rest_and_answers_stay_text(grade, tmp_path):
    grid = export(True)
    grade(as_csv([*grid, grid[2]]), output="out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    columns = {cells[0].value: cells for cells in book.active.columns}
    assert (columns["answer"][4].value, columns["answer"][4].data_type) == ("=cold water", "s")
    columns["mark"][4].value = 0.5
    book.save(content := io.BytesIO())
    rows = grade(content.getvalue(), ".xlsx", bank=None).rows
    assert [row["status"] for row in rows[:9]] == [*STATUSES[:3], "teacher", *STATUSES[4:]]
    assert (rows[9]["status"], rows[9]["score"]) == ("auto", 0.5)


def test_a_teachers_own_sheet_takes_its_references_from_the_bank(grade):
    (row,) = grade(as_csv([["Question", "Answer"], ["B: ice", ICE]])).rows
    assert (row["status"], row["score"]) == ("auto", 1)


@pytest.mark.parametrize(
    ("content", "suffix", "bank", "cause"),
    [
        (as_csv(export()), ".csv", None, "--questions"),
        (as_csv(export()), ".csv", "<quiz>", "not well-formed"),
        (as_csv(export()), ".csv", "<a>" * 200 + "</a>" * 200, "more than 100 deep"),
        (as_csv([[*WHO, "Q. 1 /4.55"], ["Rao"] * 5]), ".csv", BANK, "Grades report"),
        (as_ods(export(), "<table:table-cell a=b/>"), ".ods", BANK, "as CSV instead"),
        (b"PK", ".xlsx", BANK, "broken"),
        (b'{"a": 1}', ".json", BANK, "list of objects"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_cannot_be_read_is_named(grade, content, suffix, bank, cause):
    done = grade(content, suffix, bank=bank)
    assert (done.exit_code, cause in done.stderr) == (1, True)


def test_a_deleted_or_added_column_loses_no_response(grade):
    grid = [[*row[:5], "Notes" if row[0] == WHO[0] else "", *row[6:]] for row in export()]
    assert [row["number"] for row in grade(as_csv(grid)).rows] == [1, 3] * 3
