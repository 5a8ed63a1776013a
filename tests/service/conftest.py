import pytest

from tests.moodle_sites.stand_in import StandIn


@pytest.fixture
def site():
    yield (site := StandIn())
    site.stop()
