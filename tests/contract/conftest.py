"""These tests run against the stand-in, and against a real site when one is named."""

import os

import pytest
from sqlalchemy import select

from tests.contract.visitor import Visitor
from tests.moodle_sites.live import LiveSite
from tests.moodle_sites.stand_in import StandIn
from tests.running import settings_for
from webhook.app import create_app
from worker.marking.update import update_quiz
from worker.moodle.client import Moodle
from worker.review import actions
from worker.store.tables import Answer
from worker.store.work import owe
from worker.tasks import Resources

LIVE = os.environ.get("QUIZMARK_LIVE_URL"), os.environ.get("QUIZMARK_LIVE_DIR")
collect_ignore = [] if all(LIVE) else ["test_real_site_only.py", "test_real_site_admin.py"]


@pytest.fixture(scope="session")
def live_site():
    site = LiveSite(*LIVE)
    yield site
    site.stop()


@pytest.fixture(params=["stand-in", "live"] if all(LIVE) else ["stand-in"])
def site(request):
    if request.param == "live":
        yield request.getfixturevalue("live_site")
    else:
        yield (stand_in := StandIn())
        stand_in.stop()


@pytest.fixture
def moodle(site):
    return Moodle(site.url, site.token)


@pytest.fixture
def run(ledger, moodle, grader):
    def run(quiz, *attempts):
        with ledger.begin() as session:
            owe(session, [("test", quiz, attempt) for attempt in attempts or [None]])
        update_quiz(ledger, moodle, grader, quiz)

    return run


@pytest.fixture
def stored(ledger):
    def stored(table=Answer):
        with ledger() as session:
            return session.scalars(select(table).order_by(table.id)).all()

    return stored


@pytest.fixture
def app(site, tmp_path, grader, monkeypatch):
    monkeypatch.setattr(actions, "BEAT_SECONDS", 1e-6)
    resources = Resources(settings_for(tmp_path, site.url, site.token))
    resources.grader = grader
    return create_app(resources, lambda: None)


@pytest.fixture
def visit(app, site):
    def visit(made, name="teacher", role="editingteacher", scope="quiz"):
        teacher = site.person(name, made["course"], role)
        return Visitor(app, site, teacher, f"{scope}/{made[scope]}")

    return visit
