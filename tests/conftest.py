import os

import pytest

from tests.running import settings_for
from worker.grading.grader import Grader
from worker.grading.model import Model
from worker.store.database import open_ledger


@pytest.fixture(scope="session")
def model():
    return Model.load("bilstm")


@pytest.fixture(scope="session")
def grader(model):
    return Grader(model)


@pytest.fixture
def settings(tmp_path):
    return settings_for(tmp_path)


@pytest.fixture
def ledger(settings):
    return open_ledger(settings)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("QUIZMARK_FAIL_ON_SKIP") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
