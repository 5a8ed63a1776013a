"""These tests run against the stand-in, and against a real site when one is named."""

import os

import pytest

from tests.moodle_sites.live import LiveSite
from tests.moodle_sites.stand_in import StandIn
from worker.moodle.client import Moodle

LIVE = os.environ.get("QUIZMARK_LIVE_URL"), os.environ.get("QUIZMARK_LIVE_DIR")
collect_ignore = [] if all(LIVE) else ["test_real_site_only.py"]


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
