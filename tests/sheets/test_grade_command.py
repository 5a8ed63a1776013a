import csv
import io
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cli.main import quizmark

QUESTION, REFERENCE = "Why does ice float?", "Ice is less dense than water."
HEADER = "id,question,reference,answer,mark,max_mark\n"
LINES = f"1,{QUESTION},{REFERENCE},{REFERENCE},,2\n2,{QUESTION},{REFERENCE},Caf\u00e9,0.5,2\n"
LINES += f"3,{QUESTION},{REFERENCE},It is cold,,2\n"


def row(answer, **more):
    return {"question": QUESTION, "reference": REFERENCE, "answer": answer} | more


@pytest.fixture
def grade(tmp_path):
    def grade(content, *options, name="in.csv", command="grade"):
        if isinstance(content, list):
            content, name = "".join(json.dumps(one) + "\n" for one in content), "in.jsonl"
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return CliRunner().invoke(quizmark, [command, str(tmp_path / name), *map(str, options)])

    return grade


def results(done):
    assert done.exit_code == 0, done.output
    return [(one["score"], one["status"]) for one in csv.DictReader(io.StringIO(done.stdout))]


def test_each_row_comes_back_in_order_with_its_columns(grade):
    rows = [row(REFERENCE, id=7, extra=[1]), row(0), row(None), row("x", mark=3, max_mark=4)]
    out = [json.loads(line) for line in grade(rows).stdout.splitlines()]
    assert [
        {name: one[name] for name in given} for one, given in zip(out, rows, strict=True)
    ] == rows
    assert list(out[1]) == ["question", "reference", "answer", "score", "status", "reason"]
    assert [one["status"] for one in out] == ["auto", "review", "auto", "teacher"]
    assert [out[at]["score"] for at in (0, 2, 3)] == [1, 0, 0.75]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + (HEADER + LINES).replace("\n", "\r\n"),
        (HEADER + LINES).replace(",", ";").replace("0.5", "0,5"),
        (HEADER + LINES).encode("cp1252"),
        (HEADER + LINES).replace(",", "\t").encode("utf-16"),
        "Week 3,,\n\n" + HEADER.upper().replace("_", " ") + ",,,,,\n" + LINES + "\n\n",
    ],
)
def test_a_sheet_as_people_save_it_gives_the_clean_result(grade, content):
    assert results(grade(content)) == results(grade(HEADER + LINES))
    assert "Caf\u00e9" in grade(content).stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((HEADER + "1,q,r,\u043e\u0442\u0432\u0435\u0442,,1\n").encode("cp1251"), "UTF-8"),
        ("a,b\n1,2\n", "header"),
        (HEADER, "no rows"),
        ("question,answer\nq,a\n", 'no "reference"'),
        (HEADER + '1,q,r,"open,,1\n2,q,r,a,,1\n', "Line 2 has an unbalanced"),
        ("question,reference,answer\nq,r,one, two\n", "Line 2 has more cells"),
        ([row("a"), row("a", mark=3)], 'line 2: "mark" must be a number from 0 to 1'),
        ([row("a", mark=float("nan"))], '"mark" must be'),
        ([row("a", max_mark=-1)], '"max_mark" must be'),
        ([row(["a"])], '"answer" must be text'),
        ([[1]], "Line 1 is not one JSON object"),
    ],
)
def test_bad_input_names_its_cause_and_spares_the_output(grade, tmp_path, content, cause):
    (output := tmp_path / "out.csv").write_text("earlier")
    done = grade(content, "--output", output)
    assert (done.exit_code, output.read_text()) == (1, "earlier")
    assert cause in done.stderr


def test_answers_stay_text_in_csv_and_survive_a_second_grading(grade, tmp_path):
    answers = ["=1+1", "- a list", "@x", "-5", "'=quoted", "two\nlines"]
    grade(
        [row(answer, references=["x", "y"]) for answer in answers], "--output", tmp_path / "out.csv"
    )
    written = (tmp_path / "out.csv").read_bytes()
    cells = [one["answer"] for one in csv.DictReader(io.StringIO(written.decode("utf-8-sig")))]
    assert cells == ["'=1+1", "'- a list", "'@x", "-5", "''=quoted", "two\nlines"]
    grade(written, "--output", tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_bytes() == written


def test_a_teachers_own_score_column_is_kept(grade):
    assert json.loads(grade([row("a", score=17)]).stdout)["input_score"] == 17


def test_details_say_what_to_mark_first(grade):
    rows = [row("Fish need it"), row(REFERENCE), *[row("It is cold")] * 3]
    out = [json.loads(line) for line in grade(rows, "--details").stdout.splitlines()]
    assert [one["priority"] for one in out][:3] == [2, None, 1]
    assert (out[1]["verdict"], out[1]["found"], out[0]["missing"]) == (
        "correct",
        [REFERENCE],
        [REFERENCE],
    )


def test_an_unknown_model_is_named(grade):
    assert "No model gpt" in grade(HEADER + LINES, "--model", "gpt").stderr


def test_evaluate_hides_the_marks_and_draws_two_charts(grade, tmp_path):
    rows = [row(REFERENCE, mark=1), row(REFERENCE, mark=0.5), row("", mark=0), row("", mark=0)]
    done = grade(rows, "--json", "--plots", tmp_path / "plots", command="evaluate")
    figures = json.loads(done.stdout)
    assert (figures["rmse"]["value"], figures["auto_precision"]["value"]) == (0.25, 0.75)
    assert figures["mape"]["value"] == 0.5
    assert figures["mae"]["constant"] == 0.375
    assert len(list((tmp_path / "plots").glob("*.png"))) == 2
    assert "Constant" in grade(rows, command="evaluate").stdout


def test_grading_and_serving_never_import_torch():
    modules = "cli.main, webhook.server, worker.sheets.results, export.evaluation.report"
    code = f"import sys, {modules}; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
