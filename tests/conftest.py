import os

import pytest

from tests.running import SECRET
from worker.grading.grader import Grader
from worker.grading.model import Model
from worker.settings import Settings
from worker.store.database import open_ledger


@pytest.fixture(scope="session")
def model():
    return Model.load("bilstm")


@pytest.fixture(scope="session")
def grader(model):
    return Grader(model)


@pytest.fixture
def settings(tmp_path):
    return Settings(
        moodle_url="https://moodle.example.edu",
        moodle_token="token",
        webhook_secret=SECRET,
        data_dir=tmp_path,
        database_url=None,
        broker_url=None,
    )


@pytest.fixture
def ledger(settings):
    return open_ledger(settings)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("QUIZMARK_FAIL_ON_SKIP") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
