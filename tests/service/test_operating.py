"""doctor, status, plugin and the log."""

import logging
import re
import sys
import time
import zipfile
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from cli.main import quizmark
from tests.running import environment, ledger_in, service
from worker.operations.logs import Structured
from worker.store.tables import Failure, Quiz
from worker.store.work import owe


@pytest.fixture
def command(site, tmp_path):
    def command(*arguments, **settings):
        given = environment(site, tmp_path) | settings
        return CliRunner().invoke(quizmark, list(map(str, arguments)), env=given)

    return command


def test_the_doctor_tries_both_directions(site, tmp_path, command):
    with service(site, environment(site, tmp_path)):
        assert (command("doctor").exit_code, site.post("doctor")) == (0, {"faults": []})
    assert (command("doctor").exit_code, command("doctor").stdout) == (
        1,
        "- Moodle cannot reach it.\n",
    )


@pytest.mark.parametrize(
    ("reported", "fix"),
    [
        ({"release": "0.0.1"}, "`quizmark plugin`"),
        ({"wwwroot": "https://moodle.example.edu"}, "exactly Moodle's wwwroot"),
        ({"lacking": ["mod/quiz:grade"]}, "lacks mod/quiz:grade"),
        ({"time": int(time.time()) - 3600}, "network time"),
        ({"cronage": None}, "cron.php"),
        ({"cronage": 4000}, "cron.php"),
        ({"url": "http://marker.example.edu:8350"}, "plain HTTP"),
        ({"pagesurl": ""}, "Address for browsers"),
        ({"stopped": True}, "is stopped"),
    ],
)
def test_the_doctor_names_each_fault_alone(site, command, reported, fix):
    site.misreported = {"failure": "", "pagesurl": "https://example.edu"} | reported
    (line,) = command("doctor").stdout.splitlines()
    assert fix in line


def test_the_doctor_names_a_wrong_token(command):
    assert "Set QUIZMARK_MOODLE_TOKEN" in command("doctor", QUIZMARK_MOODLE_TOKEN="x").stdout


def test_status_shows_the_backlog_its_cause_and_what_failed_until_a_retry(site, tmp_path, command):
    assert "no ledger" in command("status").stderr
    with ledger_in(tmp_path).begin() as session:
        session.add(Quiz(id=7, last_error="Moodle is down."))
        session.flush()
        session.add(Failure(quiz_id=7, attempt_id=8, slot=0, reason="Odd.", tries=3, failed_at=0))
        owe(session, [("test", 7, None)])
    site.misreported = {"waiting": 4, "age": 900, "cronage": 900}
    shown = command("status")
    for part in ("1 events", "oldest for 900 s", "cron", "is down", "attempt 8: Odd."):
        assert part in shown.stdout
    assert shown.exit_code == 1
    assert "Odd." not in command("status", "--retry").stdout


def test_settings_come_from_a_file_as_windows_saves_it(site, tmp_path, command, monkeypatch):
    monkeypatch.setattr("os.environ", {})
    lines = [f"{k}={v}" for k, v in environment(site, tmp_path).items()]
    (tmp_path / "quizmark.env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    done = CliRunner().invoke(quizmark, ["--settings", str(tmp_path / "quizmark.env"), "doctor"])
    assert "Moodle cannot reach it" in done.stdout


def test_the_plugins_zip_has_moodles_layout_and_the_services_version(tmp_path, command):
    command("plugin", tmp_path / "plugin.zip")
    archive = zipfile.ZipFile(tmp_path / "plugin.zip")
    assert {name.split("/")[0] for name in archive.namelist()} == {"quizmark"}
    release = re.search(r"release = '(.*)'", archive.read("quizmark/version.php").decode())
    assert release[1] == version("quizmark")


def test_an_errors_message_stays_out_of_the_log():
    try:
        int("zebras"[::-1])
    except ValueError:
        record = logging.makeLogRecord({"msg": "failed", "exc_info": sys.exc_info()})
    line = Structured().format(record)
    assert ("ValueError" in line, "sarbez" in line) == (True, False)
