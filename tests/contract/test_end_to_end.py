"""A class's quiz through cron, webhook, job and model into the gradebook."""

import json
import os
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests import servers
from tests.contract.samples import RIGHT, STACK, VAGUE, slots
from tests.moodle_sites.stand_in_records import METHODS
from tests.running import environment, process, service, wait_for
from worker.sheets.formats import read_rows

CLASS = 30
SAMPLE = Path(__file__).parents[1] / "sample_quiz.jsonl"


@pytest.fixture(params=["sqlite", "redis-postgresql"])
def running(request, site, tmp_path):
    with ExitStack() as stack:
        shared = request.param != "sqlite"
        urls = {"broker_url": servers.Redis, "database_url": servers.PostgreSQL} if shared else {}
        urls = {name: stack.enter_context(start()).url for name, start in urls.items()}
        settings = environment(site, tmp_path, **urls)
        for name in ("one", "two") if shared else ():
            stack.enter_context(process(servers.worker_command(name), env=settings))
        stack.enter_context(service(site, settings))
        stack.enter_context(site.cron_running())
        yield


def class_answers():
    """Three questions with 30 answers each, from QUIZMARK_LIVE_ANSWERS if that names a file."""
    grouped = defaultdict(list)
    for _, row in read_rows(Path(os.environ.get("QUIZMARK_LIVE_ANSWERS") or SAMPLE)):
        grouped[row["question"], row.get("reference") or row["references"][0]].append(row["answer"])
    largest = sorted(grouped, key=lambda key: -len(grouped[key]))[:3]
    questions = [{"text": text, "reference": reference} for text, reference in largest]
    answers = [
        {key[0]: grouped[key][n % len(grouped[key])] for key in largest} for n in range(CLASS)
    ]
    return questions, list(enumerate(answers, 1))


def assert_totals_agree(results, method="highest", scale=1):
    for attempt in results["attempts"]:
        held = any(slot["needsgrading"] for slot in attempt["slots"])
        marks = sum(slot["mark"] or 0 for slot in attempt["slots"])
        assert attempt["sumgrades"] == (None if held else pytest.approx(marks))
    for student in results["students"]:
        sums = [
            one["sumgrades"] for one in results["attempts"] if one["student"] == student["student"]
        ]
        raw = METHODS[method](sums)
        expected = None if raw is None else pytest.approx(raw * scale, abs=1e-4)
        assert (student["grade"], student["gradebook"]) == (expected, expected)


def summary(site, title, results):
    kinds = Counter(
        "held" if slot["needsgrading"] else "automatic" if slot["automatic"] else "other"
        for attempt in results["attempts"]
        for slot in attempt["slots"]
    )
    graded = sum(student["gradebook"] is not None for student in results["students"])
    print(f"\n{site.name}, {title}: {json.dumps(kinds, sort_keys=True)}, {graded} in the gradebook")
    return kinds


def wait_for_marks(site, quiz, attempt):
    """The class's last attempt repeats a reference, and marks are written in order."""

    def marked():
        last = next(one for one in site.results(quiz)["attempts"] if one["id"] == attempt)
        return last["slots"][0]["automatic"]

    wait_for(marked, site.patience)
    return site.results(quiz)  # again, since that reading began before the last write


@pytest.mark.usefixtures("running")
def test_a_class_is_marked_on_submission(site):
    (first, second, third), attempts = class_answers()
    quiz = site.make_quiz([first | {"maxmark": 4}, [second, third]], grade=20)["quiz"]
    attempts[-1][1].update({one["text"]: one["reference"] for one in (first, second, third)})
    ids = site.submit(quiz, attempts)
    results = wait_for_marks(site, quiz, ids[-1])
    kinds = summary(site, "on submission", results)
    assert kinds["automatic"] > 1
    assert kinds["held"] > 1
    assert results["students"][-1]["gradebook"] == 20
    drawn = {attempt["slots"][1]["question"] for attempt in results["attempts"]}
    assert drawn == {second["text"], third["text"]}
    assert_totals_agree(results, scale=4)


@pytest.mark.usefixtures("running")
def test_a_class_is_marked_at_close_and_an_extension_waits_alone(site):
    (first, second, third), attempts = class_answers()
    quiz = site.make_quiz([first, [second, third]], moment="close", markingmode="everything")[
        "quiz"
    ]
    for _, answers in attempts[0], attempts[1], attempts[-1]:
        answers[first["text"]] = first["reference"]
    site.set_close(quiz, 3600)
    site.set_close(quiz, 7200, student=1)
    ids = site.submit(quiz, attempts)
    site.mark(quiz, ids[1], 1, 1)
    site.mark(quiz, ids[2], 1, 0.35)
    wait_for(lambda: not site.waiting_events(quiz), site.patience)
    assert not any(slot["automatic"] for slot in slots(site, quiz))

    site.set_close(quiz, -600)
    results = wait_for_marks(site, quiz, ids[-1])
    summary(site, "at close", results)
    extended, _, by_teacher = (attempt["slots"][0] for attempt in results["attempts"][:3])
    assert extended["needsgrading"]
    assert (by_teacher["mark"], by_teacher["gradings"]) == (pytest.approx(0.35), 1)
    assert_totals_agree(results, scale=5)

    site.set_close(quiz, -300, student=1)
    results = wait_for_marks(site, quiz, ids[0])
    summary(site, "after the extension", results)
    assert_totals_agree(results, scale=5)


@pytest.mark.usefixtures("running")
def test_several_attempts_agree_under_each_grading_method(site):
    blank = {STACK["text"]: "<p><br></p>"}
    attempts = [(1, blank), (1, RIGHT), (1, blank), (2, RIGHT), (2, VAGUE), (3, VAGUE), (3, RIGHT)]
    expected = {
        "highest": [10, 10, 10],
        "average": [10 / 3, 10, 10],
        "first": [0, 10, None],
        "last": [0, None, 10],
    }
    for method, grades in expected.items():
        quiz = site.make_quiz([STACK], method=method)["quiz"]
        results = wait_for_marks(site, quiz, site.submit(quiz, attempts)[-1])
        gradebook = [student["gradebook"] for student in results["students"]]
        print(f"\n{site.name}, {method}: gradebook {gradebook}")
        assert gradebook == pytest.approx(grades, abs=1e-4)
        assert_totals_agree(results, method, scale=10)
